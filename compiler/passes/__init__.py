"""One pass a file, each made of named rules."""
