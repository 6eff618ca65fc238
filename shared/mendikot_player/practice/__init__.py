"""Private tables, and a match with bots at one."""
