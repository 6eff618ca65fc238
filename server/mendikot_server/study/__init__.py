"""The analysis of finished rounds: working out each verdict in the background, and keeping it."""
