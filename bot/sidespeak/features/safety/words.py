"""The words for a pause, and for lines and veils."""

from sidespeak.english import quote
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.moves.campaign import safety

_MEANS = {"line": "Leave it out of the game completely", "veil": "It can happen in the story, but don't describe it"}


def _paused(fact: safety.Paused, voice: Voice) -> str:
    asks = "The game is still paused, and someone asks you to stop" if fact.again else "Someone has paused the game"
    sentences = [
        f"⏸️ {asks}. Please take a break from the story, and don't ask who it was",
        "All deadlines are on hold" if voice.table.campaign.by_post else "",
        fact.note and f"They wrote: {quote(fact.note)}",
    ]
    return ". ".join(filter(None, sentences))


def _resumed(_fact: safety.Resumed, voice: Voice) -> str:
    deadlines = ". Each deadline has the same time left as before the pause" if voice.table.campaign.by_post else ""
    return f"▶️ The pause is over, and the game goes on{deadlines}"


def _added(fact: safety.BoundaryAdded, _voice: Voice) -> str:
    new = fact.boundary
    return f"Someone has added a topic to avoid: {quote(new.topic)}. It is a {new.kind}. {_MEANS[new.kind]}"


word(safety.Paused, _paused)
word(safety.Resumed, _resumed)
word(safety.BoundaryAdded, _added)
word(safety.BoundaryRemoved, lambda f, _: f"The GM has taken {quote(f.boundary.topic)} off the list of topics to avoid")
word(
    safety.AlreadyABoundary,
    lambda r, _: f"{quote(r.boundary.topic)} is already on the list, as a {r.boundary.kind}. Nobody was told anything.",
)
fixed(safety.YoursToResume, "The game is paused. When everyone is ready to go on, use /safety resume.")
fixed(safety.NotPaused, "The game is not paused, so there is nothing to resume.")
