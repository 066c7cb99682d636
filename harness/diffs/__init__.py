"""Reads a diff of a compiler, and finds the ops, passes and lit tests that it touches."""
