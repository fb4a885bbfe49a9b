from dataclasses import replace

from sidespeak_rules.fate3.outcomes import ShiftsAndSpin
from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.state.aspects import Aspects, FreeTag, Learned, Placed
from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.campaign import Memory
from sidespeak_rules.state.character import UNSEEN, UNTOLD, Character, Consequence, LedgerLine, Shown, Wounds
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.journal import Entry, Event
from sidespeak_rules.state.roll import Roll, Side, StandingBlock
from sidespeak_rules.state.roll_data import PlainRollData
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt

PLAYER, OTHER, THREAD = 1, 2, 900


def viewer(*ids):
    return Viewer(frozenset(ids))


def tag(aspect, scenes=1):
    return FreeTag(aspect=aspect, maker=0, contributor="", known_to=None, scenes=scenes)


def holding(words):
    """Return a character who has each of these words in every place that words can be."""
    sheet = Sheet("Ada", aspects={"other": words}, wild_talents=words, languages=words)
    sheet.gear, sheet.stunts = list(map(Gear, words)), list(map(Stunt, words))
    return Character(
        0, sheet, player=PLAYER, pieces=words, stunts_used=list(map(Used, words)), companion_advances=words
    )


def test_the_gm_is_in_every_audience_and_none_is_the_whole_table():
    viewers = EVERYONE, viewer(PLAYER), Viewer.in_thread(THREAD), GM
    assert [[one.knows(audience) for one in viewers] for audience in (None, [], [THREAD, OTHER])] == [
        [True, True, True, True],
        [False, False, False, True],
        [False, False, True, True],
    ]


def test_a_hidden_character_prints_safely_and_is_named_only_for_those_who_know():
    shade = Character(0, Sheet("Shade"), hidden=True, known_to=[THREAD], stand_in=PLAYER)
    viewers = GM, viewer(THREAD), viewer(PLAYER), viewer(OTHER)
    assert [shade.name_for(one) for one in viewers] == ["Shade", "Shade", "Shade", UNSEEN]
    assert (str(shade), "Shade" in repr(shade), str(replace(shade, hidden=False))) == (UNSEEN, False, "Shade")


def test_a_character_is_shown_without_what_private_threads_added():
    secrets = {"private": {"Secret": [THREAD]}}
    ada = replace(holding(["Open", "Secret"]), **secrets)
    ada.wounds.consequences = [Consequence("mild", "Open"), Consequence("severe", "Secret")]
    ada.ledger = [LedgerLine(1, "Open"), LedgerLine(2, "Secret", (THREAD, PLAYER))]
    veiled = replace(holding(["Open"]), **secrets, ledger=[LedgerLine(1, "Open"), LedgerLine(2, UNTOLD)])
    veiled.wounds.consequences = [Consequence("mild", "Open"), Consequence("severe", UNTOLD)]
    assert [ada.as_seen_by(one) for one in (viewer(OTHER), viewer(THREAD), viewer(PLAYER))] == [veiled, ada, ada]


def test_any_word_on_an_open_sheet_can_be_private_but_of_an_npcs_only_consequences():
    sheet = Sheet("Ada", aspects={"other": ["a"]}, languages=["b"], gear=[Gear("c")], stunts=[Stunt("d")])
    npc = Character(0, sheet, pieces=["e"], companion_advances=["f"], wounds=Wounds({}, [Consequence("mild", "g")]))
    assert (npc.words, replace(npc, player=PLAYER).words) == ({"g"}, set("abcdefg"))


def test_an_npcs_wounds_are_known_once_shown():
    npc = Character(0, Sheet("Ada"), "npc")
    kinds = (
        {},
        {"shown": Shown(tracks=True)},
        {"role": "minions"},
        {"player": PLAYER},
    )
    assert [replace(npc, **fields).wounds_known for fields in kinds] == [False, True, True, True]


def test_marks_are_kept_in_order_and_an_empty_track_is_left_out():
    wounds = Wounds()
    for track, boxes in (("Health", [3, 1]), ("Wealth", []), ("Composure", [2])):
        wounds.set_marks(track, boxes)
    assert list(wounds.marks.items()) == [("Composure", [2]), ("Health", [1, 3])]


def test_removing_an_aspect_removes_all_that_hangs_on_it_however_it_is_spelled():
    def on(*names):
        placed, learned = [Placed(name=name, known_to=[]) for name in names], [Learned(name, [OTHER]) for name in names]
        return Aspects(placed, list(map(tag, names)), [], learned)

    held = on("Smoke", "Fog")
    assert (held.find("FOG").name, held.find("Rain"), held.learned_by("fog")) == ("Fog", None, [OTHER])
    held.remove("SMOKE")
    assert held == on("Fog")


def test_an_assessments_tag_carries_its_aspect_into_the_next_scene_but_not_its_zone():
    placed = [Placed(name=name, known_to=None, zone="Deck") for name in ("Smoke", "Trapdoor")]
    held = Aspects(placed, [tag("Smoke"), tag("Trapdoor", scenes=2)])
    assert (held.end_scene(), held) == (["Smoke"], Aspects([Placed(name="Trapdoor", known_to=None)], [tag("Trapdoor")]))
    assert (held.end_scene(), held) == (["Trapdoor"], Aspects())


def test_a_difficulty_need_only_be_met_a_roll_or_block_must_be_beaten_and_they_never_add_up():
    plain = Roll(stake=PlainRollData(reading=""), actor=Side(None, ""))
    blocked = replace(plain, blocks=[StandingBlock(card=0, blocker=0, name="", strength=2, known_to=None)])
    for roll, defence, met in ((replace(plain, difficulty=2), None, 2), (plain, 2, 3), (blocked, 1, 3)):
        assert (ShiftsAndSpin().is_enough(roll, met - 1, defence), ShiftsAndSpin().is_enough(roll, met, defence)) == (
            False,
            True,
        )
        assert roll.shifts_of(5, defence) == 3
    assert (plain.shifts_of(-2, None), ShiftsAndSpin().is_enough(plain, -2, None)) == (-2, True)


def test_everyone_starts_in_the_first_zone():
    scene = Scene(zones=[Zone("Deck"), Zone("Mast")], positions={7: "Mast"})
    assert (scene.zone_of(7), scene.zone_of(8), Scene().zone_of(7)) == ("Mast", "Deck", None)


def test_memory_keeps_the_last_hundred_threads_and_fifty_names():
    memory = Memory()
    for number in range(101):
        memory.note_acting(number, PLAYER)
        memory.note_departure(str(number))
    memory.note_acting(100, OTHER)
    assert (list(memory.threads), memory.threads[100]) == (list(range(1, 101)), [PLAYER, OTHER])
    assert memory.departed == list(map(str, range(51, 101)))


def test_an_entry_is_read_as_far_as_the_reader_was_told():
    entry = Entry(1, PLAYER, 0, "plain", [Event("", "One."), Event("", "Two.", ())])
    assert (entry.told(GM), entry.told(EVERYONE)) == (entry.events, entry.events[:1])
