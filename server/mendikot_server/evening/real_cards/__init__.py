"""An evening with real cards. It has no tables but its room, and its rounds are entered by hand."""
