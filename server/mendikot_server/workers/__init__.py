"""Bots and hints, which think in other processes so that the event loop never waits."""
