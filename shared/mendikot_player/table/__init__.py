"""One table: its lobby, its cards and its result, as scenes and actions. It names no feature."""
