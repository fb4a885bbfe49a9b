"""Each test breaks a campaign's working copy by hand, as a damaged or edited file might."""

from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.engine.documents.integrity import Fault
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.aspects import FreeTag
from sidespeak_rules.state.campaign import CAMPAIGN, CLOCK, MAIN_SCENE
from sidespeak_rules.state.character import Character, Consequence, Wounds
from sidespeak_rules.state.effects import Clause, Effect, Effects
from sidespeak_rules.state.offer import GuessTerms, Offer
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Part, PreparedScene
from sidespeak_rules.state.roll import StandingBlock
from sidespeak_rules.state.scene import Chase, Conflict, Hazard, Opening, Spin
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from tests.support.rules import BRAN, GM, MIRA, OGRE, stunt
from tests.support.rulesets import games_with, only_in

NOBODY = 1999
THEIR_TAG = FreeTag(aspect="Smoke", maker=NOBODY, contributor="", known_to=None)
BLOCK = StandingBlock(card=0, blocker=BRAN, name="", strength=0, known_to=None)


def faults(seen, *changed):
    for document in changed:
        seen.docs.add(document)
    return list(integrity.faults(seen))


def written(**parts):
    return {"sheet": Sheet("Ogre", **parts)}


@pytest.mark.parametrize("record", [CAMPAIGN, MAIN_SCENE, CLOCK])
def test_a_campaign_has_its_three_records(table, record):
    seen = table.seen()
    seen.docs.put_back({record: None})
    assert faults(seen) == [Fault("records missing")]


def test_a_campaign_has_only_so_many_characters_each_with_a_name_of_their_own(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    assert faults(table.seen()) == []
    assert faults(table.seen(), Character(4002, Sheet("BRAN"))) == [Fault("too many characters"), Fault("same name")]


@pytest.mark.parametrize(("key", "possible"), [(1000, False), (1001, True), (5999, True), (6000, False)])
def test_no_id_is_from_before_the_first_entry_or_after_the_next(table, key, possible):
    found = faults(table.seen(), Draft(id=key, author=GM, player=GM))
    assert found == ([] if possible else [Fault("from the future")])


@pytest.mark.parametrize(
    "fields",
    [
        *({"positions": {NOBODY: "Deck"}}, {"full_defence": [NOBODY]}, {"spins": [Spin(NOBODY, 0)]}),
        *({"blocks": [replace(BLOCK, blocker=NOBODY)]}, {"blocks": [replace(BLOCK, ward=NOBODY)]}),
        *({"counterattacks": [Opening(NOBODY, BRAN, 0, 0)]}, {"counterattacks": [Opening(BRAN, NOBODY, 0, 0)]}),
        {"conflict": Conflict("physical", [NOBODY])},
    ],
)
def test_the_scene_mentions_nobody_who_is_absent(table, fields):
    assert faults(table.seen(), replace(table.scene, blocks=[BLOCK])) == []
    assert faults(table.seen(), replace(table.scene, **fields)) == [Fault("absent character")]


def test_no_tag_leader_card_or_sheet_mentions_someone_absent(table):
    scene, tagged = table.scene, table[BRAN]
    scene.aspects.tags = tagged.aspects.tags = [THEIR_TAG]
    for document in (
        *(scene, tagged, replace(table[BRAN], followers=[NOBODY])),
        Offer(id=4002, character=BRAN, terms=GuessTerms(aspect="Dim", bearer=NOBODY)),
        ApprovalRequest(id=4002, author=GM, player=GM, sheet=Sheet("Ada"), character=NOBODY),
        Draft(id=4002, author=GM, player=GM, character=NOBODY),
    ):
        assert faults(table.seen(), document) == [Fault("absent character")]


def test_characters_and_their_cards_and_followers_agree(table):
    table.attack(OGRE, BRAN)
    assert faults(table.seen(), replace(table[BRAN], cards=[])) == [Fault("cards disagree")]
    assert faults(table.seen(), replace(table[OGRE], leader=BRAN)) == [Fault("followers disagree")]


@pytest.mark.parametrize(
    ("possible", "impossible"),
    [
        ({"fate_points": 0}, {"fate_points": -1}),
        ({"advances": 999}, {"advances": 1000}),
        (written(skills={"Art": -20}), written(skills={"Art": -21})),
        (written(skills={"Juggling": 20}), written(skills={"Juggling": 21})),
        (written(gear=[Gear("Net", 0)]), written(gear=[Gear("Net", -1)])),
        (written(gear=[Gear("Net", 10)]), written(gear=[Gear("Net", 11)])),
        (
            written(stunts=[stunt("A", "forces a severe consequence")]),
            written(stunts=[Stunt("A", effects=Effects((Clause((Effect("forces", words=("fatal",)),)),)))]),
        ),
        (
            written(stunts=[stunt("A", "+6 Health box")]),
            written(stunts=[Stunt("A", effects=Effects((Clause((Effect("boxes", -7, track="Health"),)),)))]),
        ),
        ({"wounds": Wounds({"Luck": [24]})}, {"wounds": Wounds({"Luck": [25]})}),
        ({"wounds": Wounds({"Composure": [1]})}, {"wounds": Wounds({"Composure": [0]})}),
        ({"wounds": Wounds()}, {"wounds": Wounds(consequences=[Consequence("fatal", "Dead")])}),
        ({"role": "minions", "quality": 1}, {"role": "minions", "quality": 0}),
        ({"quality": 4}, {"quality": 5}),
        ({"count": 100}, {"count": 101}),
        ({"role": "npc"}, {"role": "companion", "quality": 1}),
        ({"wounds": Wounds(group_stress=0)}, {"wounds": Wounds(group_stress=-1)}),
        tuple({"count": 3, "quality": 2, "wounds": Wounds(group_stress=stress)} for stress in (6, 7)),
    ],
)
def test_a_character_keeps_within_what_play_could_make(table, possible, impossible):
    assert faults(table.seen(), replace(table[OGRE], **possible)) == []
    assert faults(table.seen(), replace(table[OGRE], **impossible)) == [Fault("impossible character", "Ogre")]


def test_a_companion_has_a_quality(table):
    pip = table[table.companion(Sheet("Pip"), BRAN)]
    assert faults(table.seen(), replace(pip, quality=0)) == [Fault("impossible character", "Pip")]


@pytest.mark.parametrize(
    ("part", "possible", "impossible"),
    [
        ("actor", {"character": BRAN}, {"character": MIRA}),
        ("actor", {"rolled": [0] * 110}, {"rolled": [0] * 111}),
        ("defence", {"dice": 0}, {"dice": -1}),
        ("defence", {"dice": 4}, {"dice": 5}),
        ("defence", {"rolled": [1, 0, -1, 0]}, {"rolled": [2, 0, 0, 0]}),
        ("stake", {"track": "Composure"}, {"track": "Luck"}),
        ("stake", {"forces": "mild"}, {"forces": "fatal"}),
    ],
)
def test_a_card_keeps_within_what_play_could_make(table, part, possible, impossible):
    card = table[table.attack(OGRE, BRAN)]
    for fields, found in ((possible, []), (impossible, [Fault("impossible card", "5")])):
        assert faults(table.seen(), replace(card, **{part: replace(getattr(card, part), **fields)})) == found


@games_with("magic")
def test_an_attack_and_a_spell_on_a_person_have_a_defence(table):
    cards = [table.attack(OGRE, BRAN), *(table.play(MIRA, Cast(MIRA, on, "Guns", "Deck")).card for on in (BRAN, None))]
    found = faults(table.seen(), *(replace(table[card], defence=None) for card in cards))
    assert found == [Fault("impossible card", "5"), Fault("impossible card", "6")]


@only_in("islands")
def test_everyone_is_in_a_scene_that_exists_and_the_channels_is_no_secret(table):
    for document in (replace(table[BRAN], scene=NOBODY), replace(table.scene, secret=True)):
        assert faults(table.seen(), document) == [Fault("absent scene")]


@only_in("islands")
def test_the_pictures_keep_within_their_limit(table):
    for more, found in [(0, []), (1, [Fault("too many pictures")])]:
        assert faults(table.seen(), replace(table[BRAN], portrait=Picture("a", 50 * 2**20 + more))) == found


@only_in("islands")
def test_no_crew_plan_hazard_or_chase_mentions_someone_absent(table):
    for document in (
        *(replace(table[BRAN], aboard=NOBODY), replace(table[BRAN], helm=NOBODY)),
        PreparedScene(id=4002, name="Belfry", cast=[Part(NOBODY)]),
        replace(table.scene, hazards=[Hazard(name="Fire", size=1, rolled=False, track="Health", victims=[NOBODY])]),
        replace(table.scene, chase=Chase(fleeing=BRAN, pursuing=NOBODY, since=0)),
    ):
        assert faults(table.seen(), document) == [Fault("absent character")]
