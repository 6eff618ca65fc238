"""The program that is double-clicked. It runs the server, and speaks in the browser, having no window."""
