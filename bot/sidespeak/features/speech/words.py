"""The words for speech, narration and added messages."""

from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.moves.story import speech


def _hero(fact: speech.PassageFact, voice: Voice) -> str:
    """Name the speaker if they have a player. An NPC is never named, since an undo may make them secret again."""
    one = speech.speaker_of(voice.table, fact.passage, voice.viewer)
    return one.name if one and one.player else ""


def _added(fact: speech.PassageAdded, voice: Voice) -> str:
    if fact.passage.kind == "speech":
        return f"{_hero(fact, voice) or 'Someone'} speaks"
    return "The GM narrates" if fact.passage.kind == "narration" else "A message is added to the story"


def _what(fact: speech.PassageFact, voice: Voice) -> str:
    if fact.passage.kind == "speech":
        return f"Something that {_hero(fact, voice) or 'someone'} said"
    return "Some narration" if fact.passage.kind == "narration" else "A message in the story"


word(speech.PassageAdded, _added)
word(speech.PassageEdited, lambda f, v: f"{_what(f, v)} is edited")
word(speech.PassageDeleted, lambda f, v: f"{_what(f, v)} is deleted")
word(
    speech.NotYourWords,
    lambda r, _: (
        "Only the GM and the person who wrote this can delete it."
        if r.deleting
        else "Only the person who wrote this can edit it."
    ),
)
fixed(speech.NotYourMessage, "You can only add your own messages to the story. Ask its writer or the GM to add it.")
fixed(speech.WordsAreUnchanged, "Those are the same words as before, so nothing was changed.")
fixed(speech.AlreadyInTheStory, "That message is already in the story, so I did not add it again.")
