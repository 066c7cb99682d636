"""The compilers under test, each paired with something that runs its output.

The files here are what the rest of the harness sees of any target. The folders hold the shipped targets:

- `compilers/`: each compiler, and its contract.
- `executors/`: what runs a compiled program.
- `toolchains/`: the pairs of compiler and executor that `registry.py` opens by name.
- `export/`: the translation of TTIR to StableHLO, for the compilers that take only that.
- `ttnn_api/`: the translation of TTNN to calls of the official ttnn.
- `process/`: starts and watches the child process that holds an outside compiler.
- `drivers/`: the code that runs in such a process.
- `standalone/`: the code that goes into exported scripts, which run without Tilefuzz.
"""
