"""Turns the bytes of a person's file into text, whichever editor or spreadsheet saved it.

Run as a program, it turns its input into UTF-8.
"""

import sys

# A short file gives little to go on, so the choice is kept to what our players' programs write.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030")


def decode_text(data: bytes) -> str:
    """The byte-order mark is dropped, and bytes that are not text become U+FFFD."""
    import chardet  # it takes 30 MiB once used, so only a process that reads a file loads it

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


if __name__ == "__main__":
    sys.stdout.buffer.write(decode_text(sys.stdin.buffer.read()).encode())
