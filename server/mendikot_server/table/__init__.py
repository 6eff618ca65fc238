"""The table as a state machine: a table, a request and the time give the next table or a refusal. No I/O."""
