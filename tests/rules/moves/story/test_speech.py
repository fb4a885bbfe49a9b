"""Speech, narration and added messages: who may write them, who hears, and how undo treats them."""

from sidespeak_rules import limits
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.campaign.undoing import DependedOn, Undo
from sidespeak_rules.moves.conflicts import PassTurn
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.story import speech
from sidespeak_rules.moves.story.speech import DeletePassage, EditPassage, KeepMessage, Say
from sidespeak_rules.state import audience
from sidespeak_rules.state.character import UNSEEN, Wounds
from sidespeak_rules.text import Blank, NotThere, TooLong
from tests.support.rules import BRAN, GM, MIRA, MIRAS_PLAYER, OGRE, THREAD, sheet


def add(table, who, action, thread=None):
    table.play(who, action, thread=thread)
    return table.fact(speech.PassageAdded).passage.id


def names(table, key):
    return [speech.speaker_name(table.seen(), table[key], each) for each in (audience.EVERYONE, audience.GM)]


def test_a_player_speaks_only_as_their_own_character_and_within_the_limits(table):
    table.refused(NotYours, BRAN, Say("Hello", MIRA))
    table.refused(OnlyTheGM, BRAN, Say("Hello"))
    table.refused(OnlyTheGM, BRAN, Say("Hello", name="Mira"))
    table.refused(Blank, BRAN, Say(" \n", BRAN))
    table.refused(TooLong, BRAN, Say("a" * (limits.TEXT + 1), BRAN))
    table.refused(TooLong, GM, Say("Hello", name="a" * (limits.NAME + 1)))
    assert [table[add(table, GM, Say("Hello", name=name))].kind for name in ("", "Crier")] == ["narration", "speech"]


def test_speaking_changes_nothing_else_even_for_someone_taken_out(table):
    table.fight()
    table.arrange(OGRE, wounds=Wounds(taken_out=True))
    for who in (BRAN, MIRA, OGRE):
        key = add(table, who, Say("Ow", who))
        entry = next(table.seen().docs.store.entries())
        assert (entry.changed, entry.used) == ([key], [])


def test_a_speaker_has_their_current_name_or_else_their_old_one_and_a_hidden_one_has_none(table):
    lurker = table.npc(sheet("Lurker"), hidden=True)
    open_, hidden = add(table, GM, Say("Hah", OGRE)), add(table, GM, Say("Boo", lurker))
    table.arrange(OGRE, sheet=sheet("Grub"))
    table.arrange(lurker, hidden=False)
    assert (names(table, open_), names(table, hidden)) == (["Grub", "Grub"], [UNSEEN, "Lurker"])
    assert speech.speaker_of(table.seen(), table[hidden], audience.EVERYONE) is None
    table.play(GM, RemoveNpc(OGRE))
    assert names(table, open_) == ["Ogre", "Ogre"]


def test_only_the_author_edits_and_outsiders_learn_nothing(table):
    key, private = add(table, BRAN, Say("Hello", BRAN)), add(table, BRAN, Say("Psst", BRAN), THREAD)
    table.refused(speech.NotYourWords, GM, EditPassage(key, "Bye"))
    table.refused(speech.NotYourWords, MIRA, DeletePassage(key))
    table.refused(speech.WordsAreUnchanged, BRAN, EditPassage(key, "Hello "))
    table.refused(NotThere, MIRA, DeletePassage(private))
    table.play(BRAN, EditPassage(private, "Hush"))
    assert MIRAS_PLAYER not in table.event(speech.PassageEdited).audience
    table.refused(DependedOn, GM, Undo(table[private].number))
    table.play(GM, DeletePassage(key))
    assert (table[key], table[private].text) == (None, "Hush")


def test_undo_passes_over_what_others_said(table):
    table.fight()
    up, entry = table.up, table.seen().number
    table.play(MIRA, PassTurn(MIRA))
    key = add(table, MIRA, Say("Wait", MIRA))
    table.play(MIRA, Undo(entry))
    table.play(MIRA, PassTurn(MIRA))
    add(table, BRAN, Say("Go on", BRAN))
    narration = add(table, GM, Say("Rain"))
    table.play(GM, Undo())
    assert table[narration] is None
    table.play(GM, Undo())
    assert (table.up, table[key].text) == (up, "Wait")


def test_a_message_is_kept_once_and_follows_an_edit(table):
    table.refused(speech.NotYourMessage, BRAN, KeepMessage(7, "Hello", MIRAS_PLAYER, "mira"))
    key = add(table, GM, KeepMessage(7, "Hello", MIRAS_PLAYER, "mira"))
    table.refused(speech.AlreadyInTheStory, MIRA, KeepMessage(7, "Hello", MIRAS_PLAYER, "mira"))
    table.play(MIRA, KeepMessage(7, "Hello!", MIRAS_PLAYER, "mira"))
    assert [(each.id, each.text) for each in table.seen().docs.store.passages()] == [(key, "Hello!")]
    table.play(MIRA, DeletePassage(key))
    assert add(table, MIRA, KeepMessage(7, "Hello", MIRAS_PLAYER, "mira")) != key
