"""Private tables, for those who are learning."""
