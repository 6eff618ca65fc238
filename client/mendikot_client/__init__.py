"""The client. Its command is public; its modules are internal."""
