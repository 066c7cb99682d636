"""The models that the corpus is exported from."""
