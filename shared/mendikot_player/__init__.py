"""All that a player sees and does, whatever the screen. It uses no terminal, socket or file."""
