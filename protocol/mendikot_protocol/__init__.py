"""The wire protocol of docs/protocol.md, with no sockets."""
