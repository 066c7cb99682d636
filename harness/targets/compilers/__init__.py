"""The compilers under test. Each declares what it can do; `compiler.py` says how."""
