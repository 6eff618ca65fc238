"""The public port, by which guests from other houses come in through an HTTPS proxy or a tunnel."""
