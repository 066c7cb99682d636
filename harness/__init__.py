"""The fuzzer: generators, oracles, targets, shrinking, campaigns and the command line."""
