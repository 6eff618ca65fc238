"""The two ways out of whatever the client is doing."""


class TroubleError(Exception):
    """Its message is a sentence for the player, naming the cause and what to try."""


class QuitError(Exception):
    """The player wants the program to end, or their input has."""
