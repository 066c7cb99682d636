"""The processes that hold outside compilers, and what their endings mean."""
