"""Speaking in character, narrating, and keeping an ordinary message as part of the story."""

from collections.abc import Iterator

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CardId, CharacterId, Words
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.text import Blank, NotThere, clean_if_any, clean_lines, tidy

KINDS = ("speech", "narration", "message")  # the passages that these actions make
_RECENT = 10  # how many entries back `options` looks


class NotYourWords(Refused):
    deleting: bool


class NotYourMessage(Refused):
    pass


class WordsAreUnchanged(Refused):
    pass


class AlreadyInTheStory(Refused):
    passage: Passage


class PassageFact(Fact):
    """Something that happened to a passage. Its event must not repeat the passage's words."""

    passage: Passage
    speaker: Character | None = None


class PassageAdded(PassageFact):
    pass


class PassageEdited(PassageFact):
    pass


class PassageDeleted(PassageFact):
    pass


def speaker_of(table: Table, passage: Passage, viewer: Viewer) -> Character | None:
    """Return the character who spoke, if they still exist and the viewer may know that it was them."""
    one = table.docs.peek_as(Character, passage.speaker)
    return one.as_seen_by(viewer) if one and one.seen_by(viewer) and (viewer.gm or not passage.unseen) else None


def speaker_name(table: Table, passage: Passage, viewer: Viewer) -> str:
    """Return who spoke, as a viewer may know it: by their current name if they still exist. Narration has no name."""
    if passage.unseen and not viewer.gm:
        return UNSEEN
    one = table.docs.peek_as(Character, passage.speaker)
    return one.name_for(viewer) if one else passage.name


def changeable(table: Table, key: int, *, deleting: bool = False) -> Passage:
    """Return a passage, or refuse unless the user wrote it. The GM may also delete anyone's."""
    passage = table.card(Passage, key)
    if passage.kind not in KINDS:
        raise NotThere
    if passage.author != table.user and not (deleting and table.is_gm):
        raise NotYourWords(deleting)
    speaker = table.docs.peek_as(Character, passage.speaker)
    if not table.is_gm and (passage.kind == "narration" or (speaker and speaker.secret_sheet)):
        raise NotYourWords(deleting)  # they wrote it while they were a GM
    return passage


def require_no_copy(table: Table, passage: Passage) -> None:
    """Refuse to bring back an added message that has been added again since it was taken out."""
    key = table.docs.store.passage_from(passage.message) if passage.message else None
    if key != passage.id and (again := table.docs.peek_as(Passage, key)):
        raise AlreadyInTheStory(again)


def _checked(text: str) -> str:
    if not (tidied := clean_lines(text, "text", limits.TEXT)):
        raise Blank("text")
    return tidied


def _report(table: Table, kind: type[PassageFact], passage: Passage) -> None:
    table.record.nature = "words"
    table.news.tell(kind(passage, table.docs.peek_as(Character, passage.speaker)), passage)


class Say(Action):
    """Speak as a character, even one who is taken out. It uses no turn, and brings nobody into the scene.

    Without a `speaker`, the GM speaks under any `name`, or else narrates.
    """

    aside = True

    text: Words
    speaker: CharacterId | None = None
    name: str = ""

    def apply(self, table: Table) -> None:
        passage = Passage(kind="speech", text=_checked(self.text), author=table.user)
        if self.speaker is None:
            table.require_gm("narrate")
            passage.name = clean_if_any(self.name, "name", limits.NAME)
            passage.kind = "speech" if passage.name else "narration"
        else:
            one = people.mine(table, self.speaker)
            passage.speaker, passage.name, passage.unseen = one.id, one.name, not one.seen_by(table.secrecy.room)
        _report(table, PassageAdded, table.post(passage))


class KeepMessage(Action):
    """Add an ordinary message to the story, for those who can read the place where it was written.

    If it is there already and has been edited since, the story gets its new words.
    """

    aside = where_typed = True

    message: int
    text: Words
    author: int | None  # None if no person wrote it
    name: str

    def apply(self, table: Table) -> None:
        if self.author != table.user and not table.is_gm:
            raise NotYourMessage
        if not table.is_gm and not people.own(table):
            raise people.NotAPlayer
        text = _checked(self.text)
        if (key := table.docs.store.passage_from(self.message)) is None:
            name = tidy(self.name)[: limits.NAME]
            passage = Passage(kind="message", text=text, author=self.author, name=name, message=self.message)
            _report(table, PassageAdded, table.post(passage))
            return
        passage = table.card(Passage, key)
        if passage.text == text:
            raise AlreadyInTheStory(passage)
        passage.text = text
        _report(table, PassageEdited, passage)


class EditPassage(Action):
    """Change the words of one's own speech or narration."""

    aside = True

    card: CardId
    text: Words

    def apply(self, table: Table) -> None:
        passage, text = changeable(table, self.card), _checked(self.text)
        if text == passage.text:
            raise WordsAreUnchanged
        passage.text = text
        _report(table, PassageEdited, passage)


class DeletePassage(Action):
    """Take speech, narration or an added message out of the story."""

    aside = True

    card: CardId

    def apply(self, table: Table) -> None:
        passage = changeable(table, self.card, deleting=True)
        _report(table, PassageDeleted, passage)
        table.docs.drop(passage)


class Speech(Topic):
    actions = (Say, KeepMessage, EditPassage, DeletePassage)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose narrating, keeping a message, and changing a recent passage."""
        if table.is_gm:
            yield Say("")
        if table.is_gm or people.own(table):
            yield KeepMessage(table.number, "", table.user, "Someone")
        for passage in table.docs.store.passages(max(1, table.number - _RECENT)):
            if passage.kind in KINDS and table.secrecy.sees(passage):
                yield from (EditPassage(passage.id, ""), DeletePassage(passage.id))

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose that a character speaks."""
        yield Say("", actor.id)
