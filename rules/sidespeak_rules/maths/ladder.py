"""The ladder of adjectives, and the ladder of time."""

_WORDS = "Abysmal Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
RANKS = {word: rank for rank, word in enumerate(_WORDS.split(), start=-3)}
WORDS = {rank: word for word, rank in RANKS.items()}
ABYSMAL, MEDIOCRE, AVERAGE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = -3, 0, 1, 2, 3, 4, 5, 8

TIME = (
    *("instant", "a few moments", "half a minute", "a minute", "a few minutes", "15 minutes", "half an hour"),
    *("an hour", "a few hours", "an afternoon", "a day", "a few days", "a week", "a few weeks", "a month"),
    *("a few months", "a season", "half a year", "a year", "a few years", "a decade", "a lifetime"),
)


def nearest_rank(rank: int) -> int:
    """Clamp a rank to the ends of the ladder."""
    return min(max(rank, ABYSMAL), LEGENDARY)


def word(rank: int) -> str:
    """Return the adjective for a rank, with a number added if the rank is past either end of the ladder.

    >>> word(3), word(10), word(-4)
    ('Good', 'Legendary +2', 'Abysmal -1')
    """
    nearest = nearest_rank(rank)
    return WORDS[nearest] + (f" {rank - nearest:+}" if rank != nearest else "")


def clamp_time_step(step: int) -> int:
    """Clamp a step to the ends of the time ladder."""
    return min(max(step, 0), len(TIME) - 1)


def rung(rank: int) -> str:
    """Write a rank as its adjective and its number, such as "Good (+3)".

    >>> rung(9), rung(-4)
    ('Legendary (+9)', 'Abysmal (-4)')
    """
    return f"{WORDS[nearest_rank(rank)]} ({rank:+})"
