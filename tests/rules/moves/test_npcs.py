import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.engine.people import NameTaken, WrongKind
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.fate3.assessing import Guess
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves import npcs
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.npcs import AddNpc, CopyNpc, RemoveNpc, Reveal
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Orders, Wounds
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.text import Blank, NotThere
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, THREAD, sheet
from tests.support.rulesets import games_with, only_in

SLOW = aspects.aspect_id(OGRE, "Slow Witted")


@games_with("magic")
def test_an_npc_joins_the_opposition_with_their_refresh_unless_told_otherwise(table):
    witch = table.npc(sheet("Witch", talents=["somatic magus"]))
    assert table.fact(npcs.Introduced) == npcs.Introduced(table[witch], None, on_purpose_hidden=False)
    friend = table.npc(sheet("Friend"), fate_points=0, side="party")
    assert [(table[one].role, table[one].side, table.points(one)) for one in (witch, friend)] == [
        ("npc", "opposition", 5),
        ("npc", "party", 0),
    ]


def test_only_the_gm_adds_an_npc_with_a_free_name_and_possible_fate_points(table):
    table.refused(OnlyTheGM, BRAN, AddNpc(sheet("Witch")))
    table.refused(NameTaken, GM, AddNpc(sheet("ogre")))
    refusal = table.refused(OutOfRange, GM, AddNpc(sheet("Witch"), fate_points=-1))
    assert vars(refusal) == {"what": "fate points", "number": -1, "low": 0, "high": 999}


def test_adding_an_npc_leaves_the_sheet_that_was_passed_alone(table):
    written = sheet("  Witch ")
    assert (table[table.npc(written)].name, written.name) == ("Witch", "  Witch ")


def test_a_newcomer_joins_a_conflict_but_a_hidden_one_only_when_revealed(table):
    table.play(GM, StartConflict())
    witch, shade = table.npc(sheet("Witch")), table.npc(sheet("Shade"), hidden=True)
    assert [(event.audience, event.fact.on_purpose_hidden) for event in table.last] == [((), True)]
    assert table.scene.conflict.order == [BRAN, OGRE, MIRA, witch]
    table.play(GM, Reveal(shade), thread=THREAD)
    assert (table[shade].hidden, table[shade].known_to, table.scene.conflict.order[-1]) == (True, [THREAD], witch)
    table.play(GM, Reveal(shade))
    assert (table[shade].hidden, table.scene.conflict.order[-1]) == (False, shade)


def test_revealing_an_npc_reveals_those_who_go_about_with_them(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    cat = table.companion(sheet("Cat"), shade)
    table.play(GM, Reveal(shade))
    assert table.fact(npcs.Revealed) == npcs.Revealed(table[shade], (table[cat],))
    assert table.refused(npcs.NotHidden, GM, Reveal(cat)).npc.id == cat
    table.refused(WrongKind, GM, Reveal(BRAN))


def test_the_gm_reveals_an_aspect_once(table):
    table.play(GM, Reveal(OGRE, SLOW))
    (told,) = (event.fact for event in table.last)
    assert (told.npc.id, told.aspect.name, table[OGRE].aspects.uncovered) == (OGRE, "Slow Witted", ["Slow Witted"])
    table.refused(NotThere, GM, Reveal(OGRE, SLOW))


def test_revealing_a_hidden_npcs_aspect_reveals_them_too(table):
    shade = table.npc(sheet("Shade", aspects=["Hates Bells"]), hidden=True)
    played = table.play(GM, Reveal(shade, aspects.aspect_id(shade, "Hates Bells")))
    assert [type(event.fact) for event in played] == [npcs.Revealed, npcs.NpcAspectRevealed]


def test_a_removed_npc_takes_their_companions_and_leaves_their_minions_leaderless(table):
    cat, thugs = table.companion(sheet("Cat"), OGRE), table.minions(3, 1, leader=OGRE)
    table.play(GM, StartConflict())
    (event,) = table.play(GM, RemoveNpc(OGRE), thread=THREAD)
    assert (event.fact.npc.id, event.audience, table[OGRE], table[cat]) == (OGRE, None, None, None)
    assert (table[thugs].leader, table[thugs].attached) == (None, False)
    assert (table.scene.conflict.order, table.seen().memory.departed) == ([BRAN, thugs, MIRA], ["Cat", "Ogre"])


def test_a_removed_follower_leaves_their_leader(table):
    pip, thugs = table.companion(sheet("Pip"), BRAN), table.minions(3, 1, leader=BRAN, hidden=True)
    table.play(GM, Reveal(thugs))
    for one in (pip, thugs):
        table.play(GM, RemoveNpc(one))
    assert table[BRAN].followers == []
    table.refused(WrongKind, GM, RemoveNpc(BRAN))


def test_a_hidden_npc_leaves_unannounced_and_unremembered(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    assert [event.audience for event in table.play(GM, RemoveNpc(shade))] == [()]
    assert table.seen().memory.departed == []


def test_removing_an_npc_who_is_on_open_cards_takes_being_sure_and_drops_only_theirs(table):
    theirs, other = table.attack(OGRE, BRAN, by=2), table.attack(MIRA, BRAN, by=1)
    guess = table.play(MIRA, Guess(MIRA, "Dim", OGRE)).card
    other_guess = table.play(MIRA, Guess(MIRA, "Dark")).card
    refusal = table.refused(npcs.OnOpenCards, GM, RemoveNpc(OGRE))
    assert (refusal.npc.id, refusal.cards) == (OGRE, 1)
    table.play(GM, RemoveNpc(OGRE, sure=True))
    assert [table[card] is None for card in (theirs, guess, other, other_guess)] == [True, True, False, False]
    assert table.marks(BRAN) == []


def test_a_removal_takes_their_free_tags_and_makes_every_settlement_stand(table):
    table.play(OGRE, Accept(table.play(OGRE, Maneuver(OGRE, "Might", "Rubble")).card))
    settled = table.attack(MIRA, BRAN, by=1)
    table.play(BRAN, Accept(settled))
    table.play(GM, RemoveNpc(OGRE))
    assert (table.scene.aspects.tags, table[settled], list(integrity.faults(table.seen()))) == ([], None, [])


def test_the_gm_is_offered_what_there_is_to_reveal_and_remove(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    assert table.options(GM, Reveal, RemoveNpc) == [
        RemoveNpc(OGRE, sure=True),
        Reveal(OGRE, SLOW),
        Reveal(shade),
        RemoveNpc(shade, sure=True),
    ]
    assert table.options(BRAN, Reveal, RemoveNpc) == []


def copy(table, npc, **how):
    table.play(GM, CopyNpc(npc, **how))
    return table.fact(npcs.Introduced).character


@only_in("islands")
def test_a_copy_has_the_originals_side_points_pieces_orders_and_portrait(table):
    kept = {
        "side": "party",
        "fate_points": 2,
        "pieces": ["Hymn"],
        "orders": Orders(absorb="stress"),
        "portrait": Picture("ogre", 1),
    }
    table.arrange(OGRE, **kept)
    made = copy(table, OGRE)
    assert {name: getattr(made, name) for name in kept} == kept
    assert (made.role, made.hidden, table[OGRE].name) == ("npc", False, "Ogre")


@only_in("islands")
def test_minions_are_copied_at_full_strength_and_a_vehicle_without_its_crew(table):
    thugs, ship = table.minions(4, 2), table.vehicle(helm=BRAN)
    table.arrange(thugs, wounds=Wounds(group_stress=3))
    more, boat = copy(table, thugs), copy(table, ship)
    assert (more.role, more.quality, more.standing, boat.role, boat.helm) == ("minions", 2, 4, "vehicle", None)


@only_in("islands")
def test_a_copy_stays_hidden_on_entering_only_if_the_original_would(table):
    originals = table.npc(sheet("Spy"), offstage=True), table.npc(sheet("Shade"), hidden=True)
    assert [(one.hidden, one.unmet) for one in (copy(table, each) for each in originals)] == [
        (True, True),
        (True, False),
    ]


@only_in("islands")
def test_copies_are_at_most_twenty_and_a_long_name_makes_room_for_its_number(table):
    refusal = table.refused(OutOfRange, GM, CopyNpc(OGRE, 21))
    assert vars(refusal) == {"what": "number of copies", "number": 21, "low": 1, "high": 20}
    assert table.refused(Blank, GM, CopyNpc(OGRE, name=" ")).what == "name"
    assert [copy(table, OGRE, name="x" * 60).name for _ in range(2)] == ["x" * 60, "x" * 56 + " 2"]
    assert table.options(GM, CopyNpc)[0] == CopyNpc(OGRE)


@only_in("islands")
def test_hidden_minions_and_vehicles_are_revealed_like_anyone(table):
    hidden = table.minions(3, 1), table.vehicle()
    for one in hidden:
        table.arrange(one, hidden=True)
        table.play(GM, Reveal(one))
    assert [table[one].hidden for one in hidden] == [False, False]


@only_in("islands")
def test_revealing_a_leader_shows_a_companion_who_is_apart_but_not_minions_who_are(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    cat, thugs = table.companion(sheet("Cat"), shade), table.minions(3, 1, leader=shade, hidden=True)
    for one in (cat, thugs):
        table.arrange(one, attached=False)
    table.play(GM, Reveal(shade))
    assert (table[cat].hidden, table[thugs].hidden) == (False, True)


@only_in("islands")
def test_a_newcomer_needs_a_name_and_room_in_the_campaign(table, monkeypatch):
    assert table.refused(Blank, GM, AddNpc(sheet(" "))).what == "name"
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    refusal = table.refused(limits.NoRoom, GM, AddNpc(sheet("Witch")))
    assert vars(refusal) == {"things": "characters in a campaign", "limit": 3}


@pytest.mark.only_in("islands")
def test_someone_removed_leaves_no_block_in_any_scene_that_they_acted_in_from_off_stage(table):
    shade = table.npc(sheet("Shade"), offstage=True)
    table.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=OPEN_THREAD)
    table.fight()
    table.play(GM, Accept(table.play(GM, Block(shade, "Might", action="the door"), thread=THREAD).card))
    table.play(MIRA, Attack(MIRA, shade, "Fists"), thread=THREAD)
    assert [block.blocker for block in table.scene.blocks] == [shade]
    table.play(GM, RemoveNpc(shade, sure=True))
    assert table.scene.blocks == []
