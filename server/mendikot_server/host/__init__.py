"""The host's page, from which the owner runs the server."""
