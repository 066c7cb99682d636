"""A failing case to a smaller one."""
