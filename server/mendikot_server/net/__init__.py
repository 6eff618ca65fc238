"""How requests reach the tables: the listener, the peers, who is admitted, and the handler."""
