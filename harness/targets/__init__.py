"""The compilers under test, each paired with something that runs its output."""
