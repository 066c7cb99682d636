"""Finds out what a compiler supports, by giving it programs of one op."""
