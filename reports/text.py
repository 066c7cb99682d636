"""Small helpers for the words that users read."""


def printable(text: str) -> str:
    """With control characters, but for line ends and tabs, spelled out, so that they drive no terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
