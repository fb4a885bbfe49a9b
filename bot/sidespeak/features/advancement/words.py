"""The words for awarding and spending Advances."""

from sidespeak.english import count, series
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.characters import advancement


def _awarded(fact: advancement.Awarded, voice: Voice) -> str:
    held = (f"{one} (now {one.last_seen_by(voice.viewer).advances})" for one in fact.to)
    news = f"{count(fact.amount, 'Advance')} to {series(held)}"
    return f"{news}: {fact.reason}" if fact.reason else news


def _cannot_be_bought_yet(refused: advancement.CannotBeBoughtYet, voice: Voice) -> str:
    trouble = [voice.say(refused.obstacle)] if refused.obstacle else []
    if refused.problems:
        trouble += [
            "It would break a rule.",
            *map(voice.say, refused.problems),
            "First raise another skill into the rank below.",
        ]
    return f"That can't be bought yet. {' '.join(trouble)}"


word(advancement.Awarded, _awarded)
fixed(advancement.AwardedByTheGM, "Awarded by the GM")
fixed(advancement.NoParty, "There are no player characters to award yet. Players join with /character create.")
word(advancement.CannotBeBoughtYet, _cannot_be_bought_yet)
