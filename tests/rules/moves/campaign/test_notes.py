import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.managing import Lend
from sidespeak_rules.engine import people
from sidespeak_rules.engine.documents import pictures
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.notes import AddNote, EditNote, RemoveNote, RevealNote
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import Blank, NotThere, TooLong
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, STRANGER, THREAD
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
MAP, CHART = Picture("map", 10), Picture("chart", 20)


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


def test_a_note_is_kept_tidied_with_its_writer_and_its_picture(table):
    table.play(BRAN, AddNote(" The  Loot ", " One \n\n\n Two ", MAP))
    note = table.fact(notes.NoteWritten).note
    kept = Note(id=note.id, title="The Loot", text="One\n\nTwo", picture=MAP, author=BRANS_PLAYER, known_to=None)
    assert table[note.id] == note == kept


@pytest.mark.parametrize(
    ("action", "kind", "what"),
    [
        (AddNote(" ", "Words"), Blank, "title"),
        (AddNote("Empty", " "), Blank, "note"),
        (AddNote("x" * 101, "Words"), TooLong, "title"),
        (AddNote("Long", "x" * 4001), TooLong, "note"),
    ],
)
def test_a_note_needs_a_title_and_words_that_fit(table, action, kind, what):
    assert table.refused(kind, GM, action).what == what


@pytest.mark.parametrize(
    ("who", "secret", "thread", "audience"),
    [
        (GM, None, None, ()),
        (GM, None, THREAD, ()),
        (GM, False, THREAD, (THREAD,)),
        (BRAN, None, None, None),
        (BRAN, True, None, (BRANS_PLAYER,)),
    ],
)
def test_only_its_readers_hear_that_a_note_is_written_changed_or_removed(table, who, secret, thread, audience):
    note = write(table, who, "Loot", secret=secret, thread=thread)
    events = [*table.last, *table.play(who, EditNote(note, text="More")), *table.play(who, RemoveNote(note))]
    assert [(type(event.fact), event.fact.note.text, event.audience, event.story) for event in events] == [
        (notes.NoteWritten, "Words", audience, "learned"),
        (notes.NoteChanged, "More", audience, None),
        (notes.NoteRemoved, "More", audience, None),
    ]
    assert table[note] is None


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"title": "LOOT"}, ("LOOT", "Words", MAP)),
        ({"text": ""}, ("Loot", "", MAP)),
        ({"picture": CHART}, ("Loot", "Words", CHART)),
        ({"picture": CHART, "without_picture": True}, ("Loot", "Words", None)),
    ],
)
def test_an_edit_changes_only_what_it_gives(table, change, after):
    note = write(table, BRAN, "Loot", picture=MAP)
    table.play(BRAN, EditNote(note, **change))
    assert (table[note].title, table[note].text, table[note].picture) == after


def test_a_note_cannot_be_renamed_to_anothers_title_but_keeps_one_that_it_shares(table):
    plot, loot, brans = write(table, GM, "Plot"), write(table, GM, "Loot"), write(table, BRAN, "Plot")
    assert table.refused(notes.TitleTaken, GM, EditNote(loot, "plot")).note.id == plot
    table.play(GM, EditNote(brans, text="More"))
    assert table[brans].text == "More"


def test_a_note_handed_to_characters_reaches_their_players_and_stand_ins_by_direct_message(table):
    note = write(table, GM, "Letter")
    table.play(MIRA, Lend(MIRA, STRANGER))
    (event,) = table.play(GM, RevealNote(note, (MIRA,)))
    assert (event.fact, event.befell) == (notes.NoteRevealed(table[note], (table[MIRA],)), (MIRA,))
    assert (set(event.audience), table[note].known_to) == ({MIRAS_PLAYER, STRANGER}, [MIRAS_PLAYER, STRANGER])
    (call,) = table.last.calls
    assert (call.users, call.fact, call.private) == ([MIRAS_PLAYER, STRANGER], notes.HandedToYou(table[note]), True)


def test_it_is_not_sent_again_to_someone_who_has_read_it(table):
    note = write(table, GM, "Letter")
    table.play(GM, RevealNote(note, (MIRA,)))
    table.play(GM, RevealNote(note, (BRAN, MIRA)))
    assert (table.called(), table[note].known_to) == ([(BRANS_PLAYER, notes.HandedToYou)], [BRANS_PLAYER, MIRAS_PLAYER])
    table.refused(notes.AlreadyKnown, GM, RevealNote(note, (BRAN,)))


def test_a_note_revealed_in_a_private_thread_is_for_that_thread_and_its_earlier_readers(table):
    note = write(table, BRAN, "Diary", secret=True)
    (event,) = table.play(GM, RevealNote(note), thread=THREAD)
    assert (event.fact, event.audience, event.story) == (notes.NoteRevealed(table[note]), (THREAD,), "learned")
    assert (table[note].known_to, table.called()) == ([BRANS_PLAYER, THREAD], [])
    table.refused(notes.AlreadyKnown, GM, RevealNote(note), thread=THREAD)


def test_an_open_note_cannot_be_revealed(table):
    note = write(table, BRAN, "Loot")
    assert [table.refused(notes.AlreadyKnown, BRAN, RevealNote(note, to)).note.id for to in ((), (MIRA,))] == [note] * 2


def test_a_players_limit_counts_only_their_own_notes_and_the_campaigns_counts_all(table, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_EACH", 2)
    monkeypatch.setattr(limits, "NOTES", 6)
    for at, who in enumerate((GM, GM, GM, BRAN, BRAN)):
        write(table, who, f"Note {at}")
    table.refused(notes.TooManyNotes, BRAN, AddNote("More", "Words"))
    last = write(table, MIRA, "Last")
    assert vars(table.refused(limits.NoRoom, GM, AddNote("More", "Words"))) == {
        "things": "notes in a campaign",
        "limit": 6,
    }
    table.play(MIRA, EditNote(last, text="Still mine"))


def test_each_is_offered_a_new_note_and_what_they_may_do_with_those_that_they_know(table):
    plot, loot = write(table, GM, "Plot"), write(table, BRAN, "Loot")
    kinds, new = (AddNote, RevealNote, RemoveNote), [AddNote(secret=True), AddNote(secret=False)]
    assert table.options(GM, *kinds) == [*new, RevealNote(plot), RemoveNote(plot), RemoveNote(loot)]
    assert (table.options(BRAN, *kinds), table.options(MIRA, *kinds)) == ([*new, RemoveNote(loot)], new)
