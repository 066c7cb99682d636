"""Checks the functions of users' files: inputs that suit them, windows on deep ones, someone else's TTNN."""
