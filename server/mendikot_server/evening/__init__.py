"""A club evening: a pure state machine, and the runner, requests and storage around it."""
