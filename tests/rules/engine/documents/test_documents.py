"""One action's working copies, and the notebook that keeps a campaign in memory."""

from dataclasses import replace

import pytest

from sidespeak_rules.engine.documents.memory_documents import MemoryDocuments
from sidespeak_rules.engine.documents.working_copies import Documents
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Listing
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import NotThere


def person(key, **fields):
    return Character(key, Sheet(f"Number {key}"), **fields)


def entry(number, nature="plain", changed=()):
    return Entry(number, 0, 0, nature, [], changed=list(changed))


@pytest.fixture
def notebook():
    return MemoryDocuments([person(8), person(7, role="npc", player=1, stand_in=2, hidden=True), Scene()])


def test_a_notebook_lists_oldest_first_and_hands_out_copies(notebook):
    notebook.load(8).sheet.name = "Changed"
    assert (notebook.load(8), notebook.load(9), notebook.ids(Character), notebook.number) == (
        person(8),
        None,
        [7, 8],
        1,
    )
    assert notebook.roster() == [Listing(7, "Number 7", "npc", 1, 2, True, False, MAIN_SCENE), Listing.of(person(8))]
    assert notebook.differing([person(7), person(8), person(9)]) == [7, 9]


def test_a_notebook_keeps_what_an_entry_changed_as_it_was_before(notebook):
    saved, changing = person(8, advances=1), entry(1, changed=[2, 8, 9])
    notebook.save({8: saved, 9: person(9), 2: None}, changing, None)
    saved.advances = 5
    notebook.before(changing)[8].advances = 5
    assert notebook.before(changing) == {2: Scene(), 8: person(8), 9: None}
    assert (notebook.load(8).advances, notebook.holds(2), notebook.holds(9), notebook.number) == (1, False, True, 2)


def test_the_journal_is_read_newest_first_and_what_stands_leaves_out_undos_and_the_undone(notebook):
    for each, undone in ((entry(1), None), (entry(2), None), (entry(3, "bookkeeping"), 2), (entry(4), None)):
        notebook.save({}, each, undone)
    resolvers = notebook.entries(), notebook.entries(2, 3), notebook.entries(standing=True)
    assert [[each.number for each in reading] for reading in resolvers] == [[4, 3, 2, 1], [3, 2], [4, 1]]


def test_only_what_differs_from_the_keeper_is_a_change(notebook):
    docs = Documents(notebook)
    docs.get(Scene, 2)
    docs.get(Character, 8).advances = 1
    docs.drop(docs.get(Character, 7))
    docs.add(person(5))
    docs.drop(docs.add(person(6)))
    assert list(docs.changes().items()) == [(5, person(5)), (7, None), (8, person(8, advances=1))]
    assert (docs.ids(Character), docs.peek(7), docs.gone[6]) == ([5, 8], None, person(6))
    assert (sorted(one.id for one in docs.roster()), notebook.ids(Character)) == ([5, 8], [7, 8])


def test_a_document_is_relied_on_when_it_is_fetched_but_not_when_it_is_looked_at(notebook):
    docs = Documents(notebook)
    docs.every(Character)
    assert (docs.find(Scene, 7), docs.used) == (None, set())
    docs.get(Character, 8)
    with docs.only_looking():
        docs.get(Scene, 2)
    assert docs.used == {8}
    with pytest.raises(NotThere):
        docs.get(Character, 9)


def test_documents_are_put_back_whether_they_were_changed_dropped_or_new(notebook):
    docs = Documents(notebook)
    docs.drop(docs.get(Character, 8))
    docs.peek(2)
    docs.put_back({8: replace(person(8), hidden=True), 7: None, 2: None})
    assert (docs.changes(), docs.gone) == ({2: None, 7: None, 8: person(8, hidden=True)}, {2: None, 7: None})
    assert [one.hidden for one in docs.roster()] == [True]
