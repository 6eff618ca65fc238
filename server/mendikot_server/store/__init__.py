"""Everything that is saved, in SQLite. docs/storage.md describes the files."""
