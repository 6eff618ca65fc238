"""Each rule's name, and what each of its values means."""

from mendikot_shared.rules import Rules

from .terms import counted

LABELS = {
    "preset": "Preset",
    "game": "Game",
    "players": "Players",
    "packs": "Packs",
    "trump": "Trump (hukum)",
    "tie": "If tens tie",
    "scoring": "Scoring",
    "target": "First to",
    "minutes": "Clock",
    "pace": "Pace",
    "hints": "Ideas",
}

VALUES: dict[str, dict[object, tuple[str, str]]] = {
    "preset": {
        "classic": ("Classic", "four players, cut hukum, first to 5."),
        "band-hukum": ("Band hukum", "four players and a hidden trump card, first to 5."),
        "quick": ("Quick", "the classic game, first to 3."),
        "north-indian": ("North Indian", "Dehla Pakad, cut from the first five cards, and played for a kot."),
        "six": ("Six players", "two teams of three, with two packs."),
        "eight": ("Eight players", "two teams of four, with two packs."),
        None: ("Your own", "these rules are none of the presets."),
    },
    "game": {
        "mendikot": ("Mendikot", "whoever wins a trick takes its tens at once."),
        "dehla-pakad": (
            "Dehla Pakad",
            "tricks pile up in the middle until one player wins two running and takes the pile's tens.",
        ),
    },
    "players": {
        4: ("4", "two teams of two, with partners facing each other. Bots take the empty seats."),
        6: ("6", "two teams of three, in alternate seats. Bots take the empty seats."),
        8: ("8", "two teams of four, in alternate seats. Bots take the empty seats."),
    },
    "packs": {
        1: (
            "1",
            "four tens to catch. Six or eight players leave out the twos, and may use two packs instead.",
        ),
        2: ("2", "eight tens to catch, and 13 cards each. Of two identical cards, the later wins."),
    },
    "trump": {
        "cut": (
            "Cut",
            "no trump at first. The first card played by someone who cannot follow suit sets trump.",
        ),
        "band": (
            "Band",
            "the first player hides a card. When someone cannot follow suit, it is turned up as trump.",
        ),
        "band-ask": (
            "Band (ask)",
            "a card is hidden. Someone who cannot follow suit may ask to see it, and must then play a trump.",
        ),
        "open": ("Open", "a card drawn at random is shown before play, and its suit is trump."),
        "call": ("Call", "the first player looks at five cards and names trump. Then the rest are dealt."),
        "cut-five": (
            "Cut from five",
            "play starts with five cards each. The rest are dealt once someone has cut.",
        ),
    },
    "tie": {
        "tricks": (
            "More tricks",
            "when both teams take the same number of tens, the team with more tricks wins.",
        ),
        "non-dealers": (
            "Non-dealers",
            "when both teams take the same number of tens, the dealer's team loses.",
        ),
    },
    "scoring": {
        "points": (
            "Points",
            "1 for a round, 2 for all the tens (a mendikot), 3 for every trick (a whitewash).",
        ),
        "kots": (
            "Kots",
            "only a kot scores. That is all the tens in one round, or seven rounds won running.",
        ),
    },
    "pace": {
        "slow": ("Slow", "bots take their time, and each trick stays on the table for longer."),
        "normal": ("Normal", "bots play at about the speed of people."),
        "fast": ("Fast", "short pauses, for those who know the game."),
        "instant": ("Instant", "no pauses at all."),
    },
    "hints": {
        True: ("Allowed", "anyone may ask for an idea on their turn, and the others see that they did."),
        False: ("Off", "nobody can ask the computer for an idea."),
    },
}

LEVELS = {
    "easy": "plays the beginner's tips",
    "club": "plays like a good regular",
    "expert": "thinks hardest",
}


def describe(option: str, value: object) -> tuple[str, str]:
    """A value's name, and a sentence about it."""
    if option == "target":
        return str(value), f"The first team to reach {value} wins the match. Any number up to 99 will do."
    if option == "minutes" and value is None:
        return "None", "No clock: the match is played to the target."
    if option == "minutes":
        return f"{value} min", "When time is up the round is finished, and the team that is ahead wins."
    name, meaning = VALUES[option].get(value, (str(value), "a choice that this version does not know."))
    return name, f"{LABELS[option]} {name}: {meaning}" if name.isdigit() else f"{name}: {meaning}"


def meaning(option: str, value: object) -> str:
    """The sentence without the value's name."""
    return describe(option, value)[1].partition(": ")[2]


def goal(rules: Rules) -> str:
    if rules.minutes:
        return counted(rules.minutes, "minute")
    return f"first to {counted(rules.target, 'kot') if rules.scoring == 'kots' else rules.target}"


def game_name(rules: Rules) -> str:
    return describe("game", rules.game)[0]


def in_brief(rules: Rules) -> str:
    trump = describe("trump", rules.trump)[0].lower()
    table = f"{rules.players} players, {counted(rules.packs, 'pack')}"
    return f"{game_name(rules)}, {table}, trump: {trump}, {goal(rules)}"
