"""The pure state machine of an evening: who has come, who sits where, and who is winning."""
