"""Private tables, and the unsaved ones at which a position is tried again."""
