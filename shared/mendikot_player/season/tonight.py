"""Saying whether tonight counts in a season."""

from mendikot_protocol.replies import Seasons

from ..text import Text, msg


def tonight_in_words(known: Seasons) -> Text:
    for season in known.seasons:
        if season.id == known.tonight:
            return msg("Tonight counts in the season “{name}”.", name=season.name)
    return msg("Tonight counts in no season.")
