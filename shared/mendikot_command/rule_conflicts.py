"""Why rules that were typed, as flags or in a record, cannot be played."""

from mendikot_player.text import Joint, Text, listed, msg
from mendikot_shared.rules.options import OPTIONS, Conflict, RulesError

# Each starts with a small letter, since it follows the name of a program or a file and a colon.
SENTENCES = {
    # Translators: {option} and its values are typed as they stand, such as trump and band.
    Conflict.BAD_VALUE: msg("{option} cannot be {given}: choose {possible}."),
    Conflict.FOUR_WITH_TWO_PACKS: msg("four players use one pack: choose 1 pack, or 6 or 8 players for 2."),
    # Translators: the last "minutes" and "deals" are typed as they stand.
    Conflict.CLOCK_AND_DEALS: msg("a match ends by the clock or after its deals: give minutes or deals."),
    # Translators: band and band-ask are typed as they stand.
    Conflict.BLIND_WITHOUT_HIDING: msg("only a hidden card can be blind: choose the trump band or band-ask."),
}


def why_impossible(error: RulesError) -> Text:
    return SENTENCES[error.code].fill(option=error.option, possible=possible(error.option), **error.values)


def possible(option: str) -> Text:
    if isinstance(allowed := OPTIONS[option], range):
        return msg("a whole number from {least} to {most}", least=allowed[0], most=allowed[-1])
    return listed(OPTIONS[option], Joint.OR)
