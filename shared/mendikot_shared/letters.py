"""Shortening text without cutting a letter: प्रि is one, and so is a flag."""


def clipped(text: str, most: int) -> str:
    """Return as many whole letters from the start as fit in `most` code points."""
    if len(text) <= most:
        return text
    from wcwidth import iter_graphemes

    end = 0
    for letter in iter_graphemes(text[: most + 1]):
        if end + len(letter) > most:
            break
        end += len(letter)
    return text[:end]
