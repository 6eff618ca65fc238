"""What the two commands, mendikot-server and mendikot-client, share."""
