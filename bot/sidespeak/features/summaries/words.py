"""The words for summaries and descriptions. People's own text is never in them."""

from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.moves.story import descriptions, summaries
from sidespeak_rules.state.passage import Passage


def subject(summary: Passage) -> str:
    """Name the scene or the game session that a summary is about."""
    return f"session {summary.name}" if summary.kind == "session" else summary.name or "the scene"


def _described(fact: descriptions.Described, _voice: Voice) -> str:
    what = f"card {fact.roll.label}" if fact.roll.rollers else "the roll"
    return f"The description of {what} is {'removed' if fact.removed else 'saved'}"


word(
    summaries.Summarised,
    lambda f, _: f"The summary of {subject(f.summary)} is {'saved' if f.summary.text else 'deleted'}",
)
word(descriptions.Described, _described)
fixed(
    summaries.EndWasUndone, "That ending was undone, so it can't have a summary. You can write one when it ends again."
)
word(
    summaries.SameWords,
    lambda r, _: (
        "You wrote nothing, and there was nothing to delete."
        if r.empty
        else "It says that already, so nothing changed."
    ),
)
word(
    descriptions.NotYourRoll,
    lambda r, _: (
        f"Only whoever made the roll on card {r.roll.label}, or the GM, can describe it. "
        "To add your own words to the story, use /say."
    ),
)
