"""For each driver, the opening of an exported script: it uses the compiler's package alone.

One for a compiler with its own runtime has `run`; one whose output our device runs has `dumps`, and a twin
`_on_card` with `run`. XLA's driver is built on its opening.
"""
