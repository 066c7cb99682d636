"""TTNN as calls of the official ttnn's Python API, for the executor and for exported scripts."""
