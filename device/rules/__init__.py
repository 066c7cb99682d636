"""Operand rules, as tables: what each op refuses. They know nothing of the compiler's workarounds."""
