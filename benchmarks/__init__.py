"""The measurements behind docs/figures.md. Run each with `python -m benchmarks.NAME`."""
