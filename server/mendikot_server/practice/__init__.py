"""Private tables and reviews, for those who are learning."""
