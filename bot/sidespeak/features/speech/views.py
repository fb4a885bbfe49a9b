"""The cards and forms for speech and narration.

A long text takes several messages. Each is a card of its own, whose id is its passage's plus a multiple of `_STEP`.
"""

from sidespeak.features.speech import taps
from sidespeak.ui import markdown
from sidespeak.ui.panel import Button, Field, Form, Panel, Prose, Section, Tone, line, notice
from sidespeak.ui.taps import Press
from sidespeak_rules import limits
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.story import speech
from sidespeak_rules.state.card import IDS_PER_ENTRY
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.passage import Passage

_STEP = 50
_BESIDE_A_PORTRAIT = 300  # characters; a longer text goes below it, where a phone has more room
HINT = "You can use *italics* and **bold**"
WHO, WHO_HINT = "Who says it?", "An NPC or any name. Leave it empty to narrate"


def card_ids(document: Document | None) -> list[int]:
    """List the cards that show a document, if it is speech or narration."""
    if not isinstance(document, Passage) or document.kind not in ("speech", "narration"):
        return []
    return [document.id + _STEP * page for page in range(len(markdown.prose_pages(document.text)))]


def passage_id(key: int) -> int:
    """Return the id of the passage that a card shows a page of."""
    return key - key % IDS_PER_ENTRY // _STEP * _STEP


def card(table: Table, passage: Passage, key: int) -> Panel | None:
    """Draw one of a passage's cards. The first has the name and portrait, and the last has the buttons."""
    if key not in (keys := card_ids(passage)):
        return None
    page, speaker = keys.index(key), speech.speaker_of(table, passage, passage.room)
    portrait = speaker.portrait if speaker and not page else None
    subtitle = "📖 The GM narrates" if passage.kind == "narration" else ""
    if speaker and passage.author and speaker.player not in (None, passage.author):
        subtitle = "Written by the GM" if passage.author in table.campaign.gms else "Written by a stand-in"
    buttons = [Button("Edit", taps.OpenSpeechForm(key)), Button("Delete", speech.DeletePassage(passage.id))]
    return Panel(
        "" if page else speech.speaker_name(table, passage, passage.room),
        [Section("", [line(Prose(passage.text, page))])],
        Tone.NARRATION if passage.kind == "narration" else Tone.SPEECH,
        "" if page else subtitle,
        tools=buttons if key == keys[-1] else [],
        portrait=portrait,
        seamless=not portrait or len(passage.text) <= _BESIDE_A_PORTRAIT,
    )


def form(title: str, press: Press, text: str = "", *, who: str | None = None) -> Form:
    """Return the form for some speech or narration. With `who`, it also asks for the speaker's name."""
    words = Field("text", "Your words", HINT, text, limits.TEXT, long=True, required=True)
    return Form(title, press, [words] if who is None else [words, Field("as", WHO, WHO_HINT, who, limits.NAME)])


def take_out(passage: Passage) -> Button:
    return Button("Take it out of the story", speech.DeletePassage(passage.id))


def receipt(fact: speech.PassageFact, entry: int) -> Panel | None:
    """Return what only the user is told, if the card in the channel does not say it all."""
    passage = fact.passage
    if isinstance(fact, speech.PassageDeleted):
        return notice("", line("That is no longer in the story."), choices=[Button("Bring it back", Undo(entry))])
    if passage.kind == "message":
        done = "The story now has the new words of" if isinstance(fact, speech.PassageEdited) else "I added"
        where = "" if isinstance(fact, speech.PassageEdited) else " to the story"
        who = "Everyone in the game" if passage.audience is None else "Only the GM and the people in this thread"
        rows = line(f"{done} this message{where}."), line(f"{who} can read it in the campaign book.")
        return notice("", *rows, tone=Tone.SUCCESS, choices=[take_out(passage)])
    if passage.unseen and isinstance(fact, speech.PassageAdded):
        return notice("", line(f"{passage.name} is hidden, so I left out their name and portrait."), tone=Tone.SECRET)
    return None
