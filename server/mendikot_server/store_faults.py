"""What a person is told when the saved data cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from mendikot_command.commands import server_command
from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Day, Text, msg, sentences

from .backup.kept import latest_copy_of
from .store.database import Problem, StoreError

_PLAY_ON = msg("To play on, choose another folder with --data-dir.")
_GO_BACK = msg("To go back to the latest copy ({date}), run: {command}")
# Each problem, and what to do about it.
_SENTENCES = {
    Problem.FULL: (
        msg("The disk that holds {folder} is full."),
        msg("Free some space; nothing already saved is lost."),
    ),
    Problem.READ_ONLY: (msg("Cannot write to {folder}: it is read-only, or not yours."), _PLAY_ON),
    Problem.IN_USE: (
        msg("{folder} is in use by another Mendikot game."),
        msg("Stop that one, or use another --data-dir."),
    ),
    Problem.NOT_A_FOLDER: (msg("{folder} is not a folder."), _PLAY_ON),
    # Translators: {cause} is a technical detail, which stays in English.
    Problem.FAILING: (msg("Cannot use {file} ({cause}). The disk may be full or failing."), _PLAY_ON),
    Problem.DAMAGED: (
        # Translators: {cause} is a technical detail, which stays in English.
        msg("{file} is damaged ({cause}) and has been left as it is."),
        msg("To play on, choose another folder with --data-dir, or move that file away."),
    ),
    Problem.NEWER: (
        msg(
            "{file} was saved by a newer Mendikot (database version {version}; this one reads up to "
            "{known}). Update Mendikot."
        ),
        _PLAY_ON,
    ),
    Problem.MOVES_GONE: (msg("The moves of that match were in {file}, and are not there now."), None),
}


def in_words(error: StoreError) -> Text:
    problem, advice = _SENTENCES[error.problem]
    folder = str(error.path.parent)
    if error.problem is Problem.DAMAGED and (copy := latest_copy_of(error.path)):
        command = server_command(error.path.parent, "--restore", str(copy.file.absolute()))
        advice = _GO_BACK.fill(date=Day(copy.made), command=command)
    return sentences(problem.fill(file=str(error.path), folder=folder, **error.details), advice)


@contextmanager
def told_in_words() -> Iterator[None]:
    """Within the block, a StoreError becomes a PlayerError."""
    try:
        yield
    except StoreError as error:
        raise PlayerError(in_words(error)) from error
