"""A copy of a whole data folder in one zip file: writing it, keeping a few, and bringing one back."""
