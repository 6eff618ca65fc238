"""HTTP and WebSocket on the server's own port, and the page that they serve."""
