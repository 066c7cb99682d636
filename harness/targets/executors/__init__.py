"""What runs a compiled program: the simulated device, or the runtime that a compiler brings."""
