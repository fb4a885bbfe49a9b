from sidespeak_rules import limits
from sidespeak_rules.engine import people, pictures
from sidespeak_rules.moves import notes
from sidespeak_rules.moves.notes import AddNote, EditNote, RemoveNote, RevealNote
from sidespeak_rules.moves.undoing import Undo
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.text import Blank, NotThere
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, STRANGER, THREAD
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def write(table, who, title, *, thread=None, **how):
    table.play(who, AddNote(title, "Words", **how), thread=thread)
    return table.fact(notes.NoteWritten).note.id


def readers(table, note):
    return [who for who in (GM, BRAN, MIRA) if note in [each.id for each in notes.known(table.seen(who))]]


def test_the_gms_notes_are_secret_by_default_and_a_players_are_not(table):
    assert readers(table, write(table, GM, "Plot")) == [GM]
    assert readers(table, write(table, GM, "Rumour", secret=False)) == [GM, BRAN, MIRA]
    assert readers(table, write(table, BRAN, "Loot")) == [GM, BRAN, MIRA]
    assert readers(table, write(table, BRAN, "Diary", secret=True)) == [GM, BRAN]
    assert readers(table, write(table, MIRA, "Aside", thread=THREAD)) == [GM, MIRA]
    table.refused(people.NotAPlayer, STRANGER, AddNote("Spam", "Words"))


def test_a_note_is_handed_to_some_and_then_to_all(table):
    note = write(table, GM, "Letter")
    played = table.play(GM, RevealNote(note, (MIRA,)))
    assert (readers(table, note), table.called()) == ([GM, MIRA], [(MIRAS_PLAYER, notes.HandedToYou)])
    assert BRANS_PLAYER not in next(iter(played)).audience
    table.refused(notes.AlreadyKnown, GM, RevealNote(note, (MIRA,)))
    table.refused(notes.NobodyToHandTo, GM, RevealNote(note, (OGRE,)))
    table.refused(NotThere, BRAN, RevealNote(note))
    table.play(MIRA, RevealNote(note))
    assert readers(table, note) == [GM, BRAN, MIRA]
    table.play(GM, Undo())
    assert readers(table, note) == [GM, MIRA]


def test_only_its_writer_or_the_gm_changes_a_note_and_a_secret_one_is_not_there(table):
    loot, plot = write(table, BRAN, "Loot"), write(table, GM, "Plot")
    for action in (EditNote(loot, text="Mine"), RemoveNote(loot)):
        table.refused(notes.NotYourNote, MIRA, action)
    table.refused(NotThere, MIRA, RemoveNote(plot))
    table.refused(notes.NoteIsUnchanged, BRAN, EditNote(loot, text="Words"))
    table.play(GM, EditNote(loot, "Plunder"))
    assert (table[loot].title, table[loot].text) == ("Plunder", "Words")


def test_a_title_is_taken_only_by_a_note_that_its_writer_knows_of(table):
    write(table, GM, "Plot")
    write(table, BRAN, "Plot")
    table.refused(notes.TitleTaken, MIRA, AddNote("plot", "Words"))


def test_notes_and_pictures_have_limits(table, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_EACH", 1)
    write(table, BRAN, "Loot")
    table.refused(notes.TooManyNotes, BRAN, AddNote("More", "Words"))
    table.refused(Blank, GM, AddNote("Empty"))
    whole = Picture("a", limits.PICTURE_BYTES)
    first, _ = write(table, GM, "Map", picture=whole), write(table, GM, "The same map", picture=whole)
    table.refused(pictures.NoRoomForPictures, GM, AddNote("Another", picture=Picture("b", 1)))
    table.play(GM, EditNote(first, without_picture=True))
    assert table[first].picture is None
