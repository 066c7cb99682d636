"""The numpy reference, which bounds every correct result, and the comparison of outputs with it."""
