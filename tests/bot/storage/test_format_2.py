"""What 1.0.0 kept as English, or did not keep at all, comes out as the rules now read it."""

import gzip
import json

import pytest

from sidespeak.features.journal.words import events_text
from sidespeak.formats.typed import gear_and_stunts
from sidespeak.storage import codec
from sidespeak_migrations import format2
from sidespeak_rules.characters import creation
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.engine.effects import benefits
from sidespeak_rules.fate3 import blocking
from sidespeak_rules.moves import attacking, full_defence
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.roll import Invoked, Term
from tests.support.folders import FIXTURES

EXPORT = json.loads(gzip.decompress((FIXTURES / "format-1/campaign.json.gz").read_bytes()))
BRAN, MIRA, OGRE, CHIEF, SHADE, PLAYER, THREAD = 2001, 3001, 4001, 5001, 6001, 77, 88
CAST = [
    {"id": BRAN, "sheet": {"name": "Bran"}, "player": PLAYER},
    {"id": MIRA, "sheet": {"name": "Mira"}, "player": PLAYER + 1},
    {"id": OGRE, "sheet": {"name": "Ogre"}},
    {"id": CHIEF, "sheet": {"name": "Ogre Chief"}},
    {"id": SHADE, "sheet": {"name": "Shade"}, "hidden": True},
]


@pytest.fixture
def upgrade():
    return format2.Upgrade(("character", one) for one in CAST)


def document(kind, **old):
    upgrade = format2.Upgrade(("character", one) for one in CAST)
    return codec.decode(kind, json.dumps(upgrade.document(kind, {"id": 9001} | old)))


def roll(stake=None, actor=None, **old):
    side = {"character": BRAN, "name": "Bran"} | (actor or {})
    return document("contest", stake=stake or {"kind": "attack", "track": "Health"}, actor=side, **old)


def entry(upgrade, *events, number=9, audience=None, changed=(), used=()):
    old = {"number": number, "user": 1, "at": 0, "nature": "plain", "events": events, "audience": audience}
    return codec.decode_entry(json.dumps(upgrade.entry(old | {"changed": changed, "used": used})))


def news(text, card=None):
    return {"kind": "news", "text": text, "card": card, "big": False, "spoken": True}


def labelled(*labels):
    return [{"label": label, "value": 2} for label in labels]


def test_an_entry_is_written_as_the_codec_would_write_it():
    upgrade = format2.Upgrade((each["kind"], each["body"]) for each in EXPORT["documents"])
    for line in EXPORT["journal"]:
        new = upgrade.entry(line["entry"])
        assert json.loads(codec.encode_entry(codec.decode_entry(json.dumps(new)))) == new


@pytest.mark.parametrize(
    ("sheet", "sentences"),
    [
        ({"skills": {"Art": 2, "Guns": 2, "Might": 1}}, ["Columns: 2 Fair but only 1 Average."]),
        (
            {"skills": {"Art": 9}, "raised_to": [6, 6, 7]},
            ["No skill starts above Superb: lower Art.", "Columns: 1 Legendary +1 but no Legendary."],
        ),
        ({"skills": {"Art": -1, "Guns": -2}}, ["No skill starts below Mediocre: leave out Art and Guns."]),
        ({"aspects": {"training": ["A", "B", "C"]}}, ["3 training aspects, and there is room for 2."]),
        ({"talents": ["physical magus", "somatic magus"]}, ["A magus is physical or somatic, never both."]),
        ({"languages": ["Elven"]}, ["1 extra language, and Mediocre Academics allows 0."]),
        ({"gear": [{"name": "Grenade", "toy": True}]}, ["Only a Tinkerer starts with toys: Grenade."]),
        (
            {"talents": ["tinkerer"], "gear": [{"name": "Grenade", "toy": True}] * 2},
            ["2 toys, and the lower of Resources and Tinkerer allows 0."],
        ),
        ({"stunts": [{"name": name} for name in "ABCDEFG"]}, ["7 stunts, and this campaign allows 5."]),
        (
            {"skills": dict.fromkeys(list(ISLANDS.skills)[:18], 2)},
            ["Skills cost 36 points, and there are 35.", "Columns: 18 Fair but no Average."],
        ),
    ],
)
def test_an_exception_allows_just_what_it_allowed(sheet, sentences):
    new = document("character", sheet={"name": "Bran", "exceptions": sentences, **sheet}).sheet
    broken = [(problem.key, problem.excess) for problem in creation.problems(ISLANDS, new)]
    assert [(waiver.rule, waiver.excess) for waiver in new.exceptions] == broken
    assert [waiver.text for waiver in new.exceptions] == sentences


def test_tracks_and_severities_get_their_names_and_phases_their_order():
    sheet = {
        "name": "Bran",
        "aspects": {"bought": ["Late"], "homeland": ["Early"]},
        "stunts": [{"name": "Tough", "health": 2, "composure": 0, "slot": 2, "forces": 6}],
    }
    wounds = {"health": [], "composure": [1, 3], "consequences": [{"severity": 4, "name": "Shaken"}]}
    bran = document("character", sheet=sheet, wounds=wounds)
    (stunt,) = bran.sheet.stunts
    assert writing.phrases(stunt.effects) == [
        "forces a severe consequence",
        "+2 Health boxes",
        "extra mild consequence",
    ]
    assert (bran.wounds.marks, bran.wounds.consequences[0].severity) == ({"Composure": [1, 3]}, "moderate")
    assert bran.sheet.all_aspects == ["Early", "Late"]


def test_terms_get_their_sources():
    by_skill = labelled("Pip's Art for Guns", "Pip helps", "Old spell", "Might restricts", "Mira's spell", "Sword")
    fixed = labelled("full defence", "O'Hara's spin", "-2d6 (1, 1)", "plus", "Fair", "who knows")
    side = roll(actor={"stunt": "Old spell", "skill_terms": by_skill, "fixed_terms": fixed}).actor
    assert side.terms == [
        Term("lent", 2, "Pip", "Art"),
        Term("helps", 2, "Pip"),
        Term("stunt", 2, "Old spell"),
        Term("secondary", 2, "restricts", "Might"),
        Term("spell", 2, "Mira"),
        Term("gear", 2, "Sword"),
        full_defence.FULL_DEFENCE,
        Term("spin", 2, "O'Hara"),
        Term("dice", 2, "-2d6 (1, 1)"),
        Term("number", 2),
        Term("number", 2, "Fair"),
        Term("named", 2, "who knows"),
    ]


def test_invokes_keep_only_the_words_that_the_card_showed():
    invokes = [
        {"key": "+1", "label": "fate point", "bonus": 1},
        {"key": "2.5", "label": "“Smoke (thick)” (free tag from Mira (Jr))", "bonus": 2, "contributor": "player 1"},
        {"key": "2.6", "label": "a hidden aspect", "bonus": 0, "owed_to": OGRE},
    ]
    assert roll(actor={"invokes": invokes}).actor.invokes == [
        Invoked(None, "", 1),
        Invoked("2.5", "Smoke (thick)", 2, "player 1", "Mira (Jr)"),
        Invoked("2.6", "", 0, owed_to=OGRE),
    ]


def test_the_notes_that_rules_read_get_their_codes():
    notes = {
        "Might is an unusual defence here.": attacking.UnusualDefence.code,
        "Bran is blocking “the door”; see More.": blocking.MayBeBlocked.code,
        "The forced consequence was set by hand.": attacking.ForcedByHand.code,
        "Art is an unusual skill to attack with.": "note",
    }
    stake = {"kind": "attack", "track": "Health", "forces": 2}
    card = roll(stake, {"stunt": "Cleave"}, notes=list(notes))
    assert {note.text: note.code for note in card.notes} == notes
    assert card.stake.forced_by_hand
    assert not roll(stake, {"stunt": "Cleave"}).stake.forced_by_hand


def test_a_private_roll_keeps_its_thread_and_loses_its_difficulty_from_its_reading():
    card = roll({"kind": "roll", "reading": "4dF + Art vs Fair (+2)"}, audience=[PLAYER], venue=THREAD)
    assert (card.stake.reading, card.audience) == ("4dF + Art", [PLAYER, THREAD])


def test_hidden_aspects_and_alarms_stay_hidden():
    placed = [
        {"name": "Smoke", "hidden": False, "known_to": [PLAYER]},
        {"name": "Trapdoor", "hidden": True, "known_to": []},
        {"name": "Loose Plank", "hidden": True, "known_to": [PLAYER]},
    ]
    tags = [{"aspect": name, "maker": BRAN, "contributor": f"player {PLAYER}"} for name in ("Smoke", "loose plank")]
    alarm = {"kind": "alarm", "name": "Bell", "tinkerer": OGRE, "hidden": True}
    scene = document("scene", aspects={"placed": placed, "tags": tags}, alarms=[alarm])
    assert [one.known_to for one in scene.aspects.placed] == [None, [], [PLAYER]]
    assert [one.known_to for one in (*scene.aspects.tags, *scene.alarms)] == [None, [PLAYER], []]
    watch = {"card": 0, "blocker": OGRE, "name": "", "strength": 2}
    assert roll({"kind": "sneak", "alarm": alarm}, blocks=[watch]).blocks[0].known_to == []


def test_the_gms_waiting_request_still_hands_a_character_over():
    request = {"author": 1, "player": 5, "sheet": {"name": "Bran"}, "character": BRAN}
    assert document("request", **request, priced=False).found.player == PLAYER
    assert document("request", **request, priced=True).found is None


def test_a_spliced_list_is_converted_at_both_ends(upgrade):
    spells = [{"card": at, "caster": MIRA, "size": 1, "skill": None} for at in range(6)]
    old = {"id": BRAN, "kind": "character", "before": {"spells": spells}, "after": {"spells": spells[1:5]}}
    (image,) = upgrade.images([format2.shrunk(old)])
    first, last = (spells[at] | {"known_to": None} for at in (0, 5))
    assert image["spliced"] == {"spells": {"head": [first], "start": 0, "length": 4, "tail": [last]}}


def test_each_event_is_told_to_whom_it_was(upgrade):
    events = news("Said."), {"kind": "secret", "text": "Whispered.", "to": []}
    public, private, secret = (entry(upgrade, *events, audience=each) for each in (None, [PLAYER], []))
    player = Viewer(frozenset([PLAYER]))
    assert [events_text(each.told(EVERYONE)) for each in (public, private, secret)] == ["Said.", "", ""]
    assert [events_text(each.told(player)) for each in (public, private, secret)] == ["Said.", "Said.", ""]
    assert (events_text(secret.told(GM)), secret.audience) == ("Said. Whispered.", [])


def found_by(viewer, new):
    return [one["id"] for one in CAST if any(event.concerns(one["id"], viewer) for event in new.events)]


def test_a_player_finds_an_npc_in_the_log_only_where_it_was_named(upgrade):
    attack = entry(upgrade, news("Someone unseen hits Bran.", 9001), changed=[BRAN, SHADE, 9001], used=[MIRA])
    invoke = entry(upgrade, news("Someone unseen tags “Shade”.", 9001), number=10, changed=[9001])
    for each in (attack, invoke):
        assert (found_by(EVERYONE, each), found_by(GM, each)) == ([BRAN], [BRAN, SHADE])
    ending = entry(upgrade, news("Ogre Chief flees."), changed=[OGRE, CHIEF])
    assert (found_by(EVERYONE, ending), found_by(GM, ending)) == ([CHIEF], [OGRE, CHIEF])


def test_a_character_whom_undo_can_bring_back_is_still_in_the_log(upgrade):
    gone = {"id": 7001, "sheet": {"name": "Sentry"}}
    upgrade.images([format2.shrunk({"id": 7001, "kind": "character", "before": gone, "after": None})])
    assert entry(upgrade, news("Sentry leaves."), changed=[7001]).events[0].concerns(7001, EVERYONE)


def test_a_stunt_of_1_0_0_becomes_what_its_line_reads_as_and_still_waits_to_be_named():
    old = {"name": "All", "bonus": 2, "bonus_skill": "Art", "use": "Art", "instead_of": "Rapport", "stress": 1}
    old |= {"forces": 4, "cost": 1, "once_per": "scene", "health": 1, "composure": 2, "slot": 2, "initiative": 3}
    line = (
        "All [+2 Art; Art instead of Rapport; +1 stress; forces a moderate consequence; 1 fate point; once per scene; "
        "+1 Health box; +2 Composure boxes; extra mild consequence; +3 initiative]"
    )
    free = old | {"name": "Free", "cost": 0, "once_per": None}
    bran = document("character", sheet={"name": "Bran", "stunts": [old, free]}, stunts_used=["All"])
    assert (bran.sheet.stunts[0], bran.stunts_used) == (gear_and_stunts.read_stunt(ISLANDS, line), [Used("All")])
    for stunt in bran.sheet.stunts:
        ((number, clauses),) = benefits.grouped(stunt.effects).items()
        assert (number, [benefits.is_automatic(stunt.effects, each) for each in clauses]) == (0, [False] * 4)
