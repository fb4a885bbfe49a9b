"""Giving, taking, handing over, buying and designing: what each says, to whom, and what is offered."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters import buying, giving_gear, inventing, new_items
from sidespeak_rules.characters.buying import Buy
from sidespeak_rules.characters.giving_gear import GiveItem, HandItem, TakeItem
from sidespeak_rules.characters.inventing import DrawUp, Invent, Work
from sidespeak_rules.engine import people, stage
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.engine.effects import limited_uses
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, Refuse, TakeBack
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.offer import DesignTerms, PurchaseTerms
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.sheet import Design, Gear
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, item, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
ROPE, SALVE = Gear("Rope"), item("Salve", "+2 Might; 2 uses")
DAY = ladder.TIME.index("a day")


def carries(refusal):
    return list(vars(refusal).values())


def test_the_gms_giving_and_taking_name_the_item_and_are_in_the_recap(table):
    table.play(GM, GiveItem(BRAN, ROPE))
    given = table.event(giving_gear.ItemGiven)
    assert (given.fact, given.story, given.befell) == (giving_gear.ItemGiven(table[BRAN], ROPE), "changed", (BRAN,))
    table.play(GM, TakeItem(BRAN, key("Rope")))
    taken = table.event(giving_gear.ItemTaken)
    assert (taken.fact, taken.story) == (giving_gear.ItemTaken(table[BRAN], ROPE), "happened")


def test_the_gm_hands_an_item_over_at_once(table):
    table.play(GM, HandItem(BRAN, MIRA, key("Sword")))
    event = table.event(giving_gear.Handed)
    assert (event.fact, event.befell) == (giving_gear.Handed(table[BRAN], table[MIRA], "Sword"), (MIRA,))
    assert (event.story, table[BRAN].sheet.gear, len(table[MIRA].sheet.gear)) == ("changed", [], 1)


@pytest.mark.parametrize(
    ("answer", "fact", "left"), [(Accept, giving_gear.Handed, 0), (Refuse, giving_gear.NotHanded, 1)]
)
def test_a_players_handing_waits_for_the_gms_answer(table, answer, fact, left):
    card = table.play(BRAN, HandItem(BRAN, MIRA, key("Sword"))).card
    assert table.fact(giving_gear.HandingAsked) == giving_gear.HandingAsked(table[BRAN], table[MIRA], "Sword")
    table.play(GM, answer(card))
    assert (table.fact(fact), len(table[BRAN].sheet.gear)) == (fact(table[BRAN], table[MIRA], "Sword"), left)


def test_an_item_goes_only_to_someone_else_in_the_scene_while_it_is_still_held(table):
    assert table.refused(giving_gear.ToThemself, BRAN, HandItem(BRAN, BRAN, key("Sword"))).character.id == BRAN
    card = table.play(BRAN, HandItem(BRAN, MIRA, key("Sword"))).card
    table.arrange(BRAN, gear=[ROPE])
    assert carries(table.refused(giving_gear.NoLongerHeld, GM, Accept(card))) == [table[BRAN], "Sword"]
    table.play(GM, Refuse(card))
    table.play(GM, StartScene("Gaol", with_=(MIRA,)), thread=OPEN_THREAD)
    table.refused(stage.Elsewhere, BRAN, HandItem(BRAN, MIRA, key("Rope")))


@pytest.mark.parametrize(("spent", "kept", "handed"), [(1, 1, 2), (2, 0, 2), (3, 0, 1)])
def test_of_two_alike_the_fresher_is_handed_over(table, spent, kept, handed):
    others = [Used("Salve", 0), Used("Rope")]
    table.arrange(BRAN, gear=[SALVE, ROPE, SALVE], stunts_used=[*others, *[Used("Salve")] * spent])
    table.play(GM, HandItem(BRAN, MIRA, key("Salve")))
    assert [limited_uses.charges_left(table[one], SALVE) for one in (BRAN, MIRA)] == [kept, handed]
    assert (table[BRAN].sheet.gear, table[BRAN].stunts_used[:2]) == ([ROPE, SALVE], others)


def test_a_replacement_keeps_the_charges_spent_and_a_new_item_has_them_all(table):
    horn = item("Horn", "+1 Art; once per scene")
    table.arrange(BRAN, gear=[SALVE, horn], stunts_used=[Used("Salve"), Used("Horn")])
    table.play(GM, GiveItem(BRAN, replace(SALVE, name="Balm"), key("Salve")))
    table.play(GM, GiveItem(BRAN, SALVE))
    table.play(GM, HandItem(BRAN, MIRA, key("Horn")))
    assert (table[BRAN].stunts_used, table[MIRA].stunts_used) == ([Used("Balm")], [Used("Horn")])


def test_the_uses_of_one_clause_go_with_the_item(table):
    salve = item("Salve", "+2 Might 2 uses")
    table.arrange(BRAN, gear=[salve], stunts_used=[Used("Salve", 0)])
    table.play(GM, HandItem(BRAN, MIRA, key("Salve")))
    assert limited_uses.charges_left(table[MIRA], salve, 0) == 1


@pytest.mark.parametrize("action", [HandItem(MIRA, BRAN, key("Sword")), GiveItem(BRAN, Gear("Sword", 3, "Weapons"))])
def test_a_different_weapon_of_a_name_that_is_carried_is_numbered_and_gives_its_dice(table, action):
    table.arrange(MIRA, gear=[Gear("Sword", 3, "Weapons")])
    table.play(GM, action)
    assert [each.name for each in table[BRAN].sheet.gear] == ["Sword", "Sword 2"]
    assert table[table.attack(BRAN, OGRE)].actor.gear_dice == 3
    assert table[table.attack(BRAN, OGRE, weapon=key("Sword"))].actor.gear_dice == 1


def test_the_handing_says_what_a_numbered_item_is_called_and_a_copy_keeps_its_name(table):
    table.arrange(MIRA, gear=["Sword", item("Sword", "+1 stress")])
    table.play(GM, HandItem(MIRA, BRAN, key("Sword")))
    assert table.fact(giving_gear.Handed).new_name == ""
    table.play(GM, HandItem(MIRA, BRAN, key("Sword")))
    assert table.fact(giving_gear.Handed).new_name == "Sword 2"


def test_of_the_weapons_of_one_name_on_an_older_sheet_the_best_is_used_with_its_effects(table):
    fine = item("Sword", "+1 stress", dice=3, skill="Weapons")
    table.arrange(BRAN, gear=[Gear("Sword", 4, armor=True), "Sword", fine])
    card = table[table.attack(BRAN, OGRE, weapon=key("Sword"))]
    assert card.actor.gear_dice == 3
    assert card.stake.extra_stress == 1


def test_the_dice_of_an_item_that_names_no_skill_are_a_button(table):
    table.arrange(BRAN, gear=[Gear("Boarding Axe", 2)])
    card = table.attack(BRAN, OGRE, skill="Weapons")
    table.press(card, "Boarding Axe")
    assert table[card].actor.pool == 6


def test_a_sheet_holds_thirty_items_however_they_come(table):
    table.arrange(BRAN, gear=[ROPE] * 29)
    table.play(GM, GiveItem(BRAN, ROPE))
    for action in (GiveItem(BRAN, ROPE), Buy(BRAN, ROPE, 0), DrawUp(BRAN, Design(ROPE))):
        assert carries(table.refused(NoRoom, GM, action)) == ["items on a sheet", 30]


def test_a_player_is_offered_to_hand_over_buy_and_build_one_item(table, rules):
    table.arrange(BRAN, gear=[ROPE, SALVE])
    first = rules.gear[0]
    assert table.options(BRAN, HandItem, Buy, Invent, DrawUp) == [
        *(Buy(BRAN, first, ladder.ABYSMAL), Buy(BRAN, first, ladder.FAIR)),
        *(Invent(BRAN, Design(first)), DrawUp(BRAN, Design(first, ladder.FAIR))),
        HandItem(BRAN, MIRA, key("Rope")),
    ]


@pytest.mark.parametrize(
    ("action", "range_"),
    [
        (Buy(BRAN, ROPE, 21), ["cost", 21, -3, 20]),
        (Invent(BRAN, Design(ROPE, -4)), ["cost", -4, -3, 20]),
        (Invent(BRAN, Design(ROPE, improvements=-1)), ["number of improvements", -1, 0, 20]),
        (Invent(BRAN, Design(ROPE, steps=5)), ["number of steps", 5, -4, 4]),
    ],
)
def test_a_cost_the_improvements_and_the_pace_have_their_ranges(table, action, range_):
    assert carries(table.refused(OutOfRange, BRAN, action)) == range_


def test_a_cheap_purchase_is_asked_for_and_then_denied_or_acquired(table):
    card = table.play(BRAN, Buy(BRAN, ROPE, -1)).card
    assert table.fact(buying.PurchaseAsked) == buying.PurchaseAsked(table[BRAN], ROPE)
    assert table[card].terms == PurchaseTerms(item=ROPE, cost=-1)
    table.play(GM, Refuse(card))
    assert (table.fact(new_items.Denied), len(table[BRAN].sheet.gear)) == (new_items.Denied(table[BRAN], ROPE), 1)
    table.play(GM, Accept(table.play(BRAN, Buy(BRAN, ROPE, -1)).card))
    event = table.event(new_items.Acquired)
    assert (event.fact, event.story) == (new_items.Acquired(table[BRAN], ROPE, bought=True), "changed")


@pytest.mark.parametrize(("action", "bought"), [(Buy(BRAN, SALVE, 0), True), (Invent(BRAN, Design(ROPE)), False)])
def test_a_roll_for_an_item_takes_stunts_waits_for_the_gm_and_stands_once_the_item_is_used(table, action, bought):
    table.arrange(BRAN, stunts=[stunt("Knack", "+2")])
    card = table.roll(replace(action, extras=using("Knack", modifier=1)))
    stakes = table.stakes(card)
    assert (table[card].actor.total, stakes.waits_on, stakes.choices()) == (3, GM, [Accept(card), Refuse(card)])
    thing = table[card].stake.item
    assert (stakes.land(), thing.toy) == (new_items.Acquired(stakes.actor, thing, bought), False)
    table.play(GM, Accept(card))
    table.arrange(BRAN, stunts_used=[Used(thing.name)])
    table.refused(BuiltOn, GM, TakeBack(card))


@pytest.mark.parametrize("tried", [True, False])
def test_a_design_waits_for_its_maker_to_roll_or_drop_it(table, tried):
    design = Design(ROPE, 1, steps=-2)
    card = table.play(BRAN, DrawUp(BRAN, design)).card
    assert table.fact(inventing.Designed) == inventing.Designed(table[BRAN], design)
    assert table[card].terms == DesignTerms(design=design, difficulty=1, time=DAY - 2)
    table.refused(people.NotYours, MIRA, Accept(card))
    posted = table.play(BRAN, (Accept if tried else Refuse)(card)).table.record.posted
    assert table.fact(inventing.DesignEnded) == inventing.DesignEnded(table[BRAN], design, tried)
    assert [table[each].actor.fixed_terms for each in posted] == ([[Term("pace", -2)]] if tried else [])


@pytest.mark.parametrize(("said", "counts", "by_hand"), [(None, 2, False), (2, 2, False), (0, 0, True)])
def test_improvements_are_counted_from_the_item_unless_the_maker_says(table, said, counts, by_hand):
    table.arrange(BRAN, stunts=[stunt("Knack", "Art instead of Tinkerer")])
    card = table[table.roll(Invent(BRAN, Design(Gear("Gizmo", 2), 1, said)))]
    assert (card.actor.skill, card.stake.improvements, card.difficulty) == ("Tinkerer", counts, 1 + counts)
    assert (card.difficulty_by_hand, card.stake.item.toy, card.actor.fixed_terms) == (by_hand, True, [])


def test_a_tinkerer_builds_an_ordinary_item_with_the_better_skill_or_the_one_named(table):
    table.arrange(BRAN, sheet=replace(table[BRAN].sheet, talents=["tinkerer"], skills={"Tinkerer": 2}))
    assert inventing.work_for(table.seen(), table[BRAN], Design(ROPE)) == Work("Tinkerer", 0, 0, 0, DAY)
    table.arrange(BRAN, skills={"Crafts": 3})
    designs = Design(ROPE), Design(ROPE, skill="Art"), Design(ROPE, improvements=1)
    assert [inventing.work_for(table.seen(), table[BRAN], each).skill for each in designs] == [
        "Crafts",
        "Art",
        "Tinkerer",
    ]


@only_in("sotc")
def test_with_no_tinkerers_anyone_invents_and_nothing_is_a_toy(table):
    card = table[table.roll(Invent(BRAN, Design(ROPE, improvements=1)))]
    assert (card.actor.skill, card.stake.item) == ("Engineering", ROPE)


def test_the_note_of_a_poor_workshop_follows_the_difficulty_and_is_not_put_on_an_npcs_card(table):
    card = table.roll(Invent(BRAN, Design(ROPE, 1)))
    assert table.fact(inventing.NeedsAWorkshop) == inventing.NeedsAWorkshop(1, -2)
    table.play(GM, Adjust(card, difficulty=-2))
    assert (table.notes(card), table.notes(table.roll(Invent(OGRE, Design(ROPE, 1))))) == ([], [])
