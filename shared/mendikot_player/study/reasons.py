"""The clause for each reason. docs/protocol.md says exactly what each one claims."""

from ..text import msg, plural, same_plural

# The count of a plural message is filled in with its other values.
REASONS = {
    # Translators: the second half of a hint, as are the clauses that follow. "It" is the card to play, {card}
    # and {ten} are other cards, and {name} is a player.
    "only_move": msg("it is the only card you may play"),
    "all_alike": msg("the cards you may play are all as good as each other"),
    "long_trump": same_plural("you hold {count} {suit}, and your longest suit makes a good trump"),
    "high_trump": msg("with {suit} as trump, no card ranks above your {card:bare}"),
    "ten_trump": msg("with {suit} as trump, your ten of {suit} is easier to bring home"),
    "cut_with_ten": msg("it makes {suit} trump, so your ten goes ahead at once"),
    "ask_for_ten": msg("only a trump lets you win {ten}"),
    "ask_to_win": msg("the other team is winning, and only a trump lets you beat them"),
    "ask_for_own": msg("that turns your {suit} into trumps"),
    "take_pile": plural(
        "if it wins this trick, you take the pile with a ten in it",
        "if it wins this trick, you take the pile with {count} tens in it",
        0,
    ),
    "stop_pile": msg("it goes ahead of {name}, who is about to take the pile"),
    "ten_home": msg("the other team cannot beat it"),
    "trump_with_ten": msg("only someone else with no {suit} could take it from you"),
    "win_ten": msg("it wins {ten} for your team, for sure"),
    "fight_for_ten": msg("{ten} is in this trick, and this puts you ahead"),
    "guard_ten": msg("{ten} is in this trick, and your partner's card could be beaten"),
    "deciding_trick": plural(
        "tens are level, and this makes {count} trick, enough to win the round",
        "tens are level, and this makes {count} tricks, enough to win the round",
        0,
    ),
    "win_cheaply": msg("it is your smallest card that wins, so you keep the bigger ones"),
    "sure_trick": msg("the other team cannot beat it"),
    "top_card": msg("nobody else has a higher card of that suit"),
    "hunt_ten": msg("nobody else has a higher one, and it may catch {ten}"),
    "trump_in": msg("you have no {suit}, and it puts you ahead"),
    "cover_ten": msg("it is above {ten}, so the other team cannot win this trick with it"),
    "go_ahead": msg("it is your smallest card that takes the lead from {card}"),
    "must_overtake": msg("you cannot help beating your partner, so use a small card"),
    "feed_sure": msg("the other team cannot beat their {card:bare}"),
    "feed_likely": msg("only a surprise trump can beat their {card:bare}"),
    "keep_ten": msg("it keeps your {ten:bare} back for a safer trick"),
    "partner_winning": msg("your partner is ahead with {card}, so you need not play higher"),
    "cannot_win": msg("you cannot beat {card}, so do not spend more than you must"),
    "keep_trumps": msg("there is no ten in this trick yet, so save your trumps"),
    "partner_to_come": msg("your partner has still to play, so keep your bigger cards"),
    "nothing_at_stake": msg("there is no ten in this trick yet, so keep your bigger cards"),
    "empty_suit": msg("it is the last of your {suit}, so next time you may trump them"),
    "partner_void": msg("your partner {name} has no {suit}, and may trump it"),
    "draw_trumps": same_plural(
        "you hold {count} of the {left} trumps left, and this makes others use theirs"
    ),
    "clear_the_way": msg("it may pull out a bigger card, and clear the way for your {ten:bare}"),
    "no_ten_left": msg("no ten of {suit} is left to lose"),
    "lead_long": same_plural("you hold {count} {suit}, so you can spare a small one"),
    "lead_short": msg("you are short of {suit}, and once they are gone you may trump"),
    "decided": msg("the round is decided, so it no longer matters what you play"),
    # Translators: {rival} is a card or a suit, and {other} is a suit.
    "level": msg("there is little to choose between this and {rival}"),
    "trumped": msg("{suit} are trump, so you cannot beat {card}, and a small card will do"),
    "trump_share": same_plural(
        "you hold {count} of the {left} {suit} left, so you get a good share of trumps"
    ),
    "strong_trump": msg("your {suit} go higher than your {other}, so they make better trumps"),
    "smaller": msg("it is smaller than your {card:bare}, which you keep for later"),
    "keep_winner": msg("it keeps your {card:bare}, which is above all that the others hold in its suit"),
    "keep_better": msg("your {card:bare} has a better chance of a trick later"),
    "harder_to_beat": msg("it is harder to beat than your {card:bare}"),
    "avoid_void": msg("{name} has no {suit}, and might trump if you led those"),
    "save_trump": msg("it saves your trump, {card}, for later"),
    "use_trump": msg("a trump is a safer lead than {suit}, which could be trumped"),
    "shelter_ten": msg("it keeps your other {suit}, to play in place of {ten} when it is in danger"),
    "shorter_suit": msg("you have fewer {suit} than {other}, so you can trump them sooner"),
    "longer_suit": msg("you have more {suit} than {other}, so you can spare one"),
    "ten_to_partner": msg("their {card:bare} is ahead, so this is a chance for your ten"),
    "keep_hidden": msg("it leaves the trump hidden for now, and you need not spend one"),
}
