"""How large an input may be. Each limit is checked before anything of that size is allocated."""

MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 64
# In one module, with its calls inlined.
MAX_OPS = 50_000
# In all the modules of a file, such as a compiler's dumps. A function counts as an op.
MAX_FILE_OPS = 200_000
MAX_RANK = 12
MAX_TENSOR_ELEMENTS = 2**25
# A function's arguments and results of ops, together.
MAX_FUNCTION_ELEMENTS = 2**30
