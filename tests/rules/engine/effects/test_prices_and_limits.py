"""What a stunt or an item costs, how its uses are counted, and what comes back."""

from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine import fate_points
from sidespeak_rules.engine.effects import benefit_costs, limited_uses
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.conflicts import EndExchange, Hold
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.stunts import using_stunts
from sidespeak_rules.moves.stunts.using_stunts import Renew, UseStunts
from sidespeak_rules.state.effects import Limit, Used
from sidespeak_rules.state.roll import Activation, Penalty
from sidespeak_rules.state.scene import Spin
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, give, item, stunt, using
from tests.support.rulesets import only_in

BRAWLER = stunt("Brawler", "+2 Fists")
LUCKY = stunt("Lucky", "2 fate points")


def use(who, name, card=None, **more):
    return UseStunts(who, (key(name),), card, **more)


def test_a_stunts_own_price_and_limit_are_charged_once_and_come_back_with_its_last_button(table):
    give(table, BRAN, "+1 when high; +1 when dry for 2 fate points; 1 fate point; once per scene")
    card = table.roll(MakeRoll(BRAN, "Might"))
    high, dry = table.press(card, "A"), table.press(card, "A")
    assert (table.points(BRAN), table[BRAN].stunts_used) == (7, [Used("A")])
    table.play(BRAN, high)
    assert table.points(BRAN) == 7
    table.play(BRAN, dry)
    assert (table.points(BRAN), table[BRAN].stunts_used, table[card].actor.total) == (10, [], 1)


def test_charges_run_out_and_only_the_gm_renews_them(table):
    dart = item("Dart", "+1 stress; 1 use", skill="Weapons")
    table.arrange(BRAN, gear=[dart, dart])
    throw = Attack(BRAN, OGRE, weapon=key("Dart"))
    assert table[table.attack(BRAN, OGRE)].stake.weapon is None
    card = table.roll(throw)
    table.play(GM, Adjust(card, skill="Fists"))
    assert limited_uses.charges_left(table[BRAN], dart) == 2
    table.roll(throw)
    table.roll(throw)
    table.play(GM, StartSession())
    table.refused(benefit_costs.StuntUsedUp, BRAN, throw)
    table.refused(OnlyTheGM, BRAN, Renew(BRAN, key("Dart")))
    table.play(GM, Renew(BRAN, key("Dart")))
    assert table[table.roll(throw)].stake.extra_stress == 1


def test_limits_renew_with_the_exchange_the_scene_and_the_session(table):
    give(table, BRAN, "once per exchange", "twice per scene", "once per session")
    table.fight()
    for name in "ABBC":
        table.play(BRAN, use(BRAN, name))
    for renewing, names in [(Hold(BRAN), ""), (EndExchange(1), "A"), (EndScene(), "AB"), (StartSession(), "ABC")]:
        table.play(GM, renewing)
        assert table.options(BRAN, UseStunts) == [use(BRAN, name) for name in names]


def test_a_stunt_that_is_all_in_its_text_is_paid_for_and_cannot_be_undone(table):
    table.arrange(BRAN, stunts=[LUCKY, BRAWLER])
    played = table.play(BRAN, use(BRAN, "Lucky"))
    assert (table.points(BRAN), played.table.record.nature) == (8, "final")
    table.refused(benefit_costs.StuntDoesNotFit, BRAN, use(BRAN, "Brawler"))
    table.arrange(BRAN, fate_points=1)
    table.refused(fate_points.CannotPay, BRAN, use(BRAN, "Lucky"))


@pytest.mark.parametrize("before_the_dice", [True, False])
def test_a_free_action_uses_no_turn(table, before_the_dice):
    give(table, BRAN, "free action with Fists; once per scene")
    table.fight()
    card = table.attack(BRAN, OGRE, skill="Fists", extras=using("A") if before_the_dice else using())
    undo = None if before_the_dice else table.press(card, "A")
    assert (table.succeeds(card), table.up()) == (False, [BRAN])
    if undo:
        table.play(BRAN, undo)
        assert table.up() == [OGRE]


def test_an_action_paid_on_a_defence_takes_the_turn_and_gives_it_back(table):
    give(table, MIRA, "+3 when defending for an action")
    table.fight()
    card = table.attack(BRAN, MIRA, by=1)
    undo = table.press(card, "A", "defence")
    assert MIRA in table.scene.conflict.acted
    table.play(MIRA, undo)
    assert MIRA not in table.scene.conflict.acted


def test_a_clause_is_paid_for_once_however_many_penalties_it_is_turned_on(table):
    give(table, BRAN, "ignores weather for 1 fate point")
    card = table.roll(MakeRoll(BRAN, "Might", extras=using(penalties=(Penalty(2, "rain"), Penalty(1, "wind")))))
    rain, wind = table.press(card, "A"), table.press(card, "A")
    assert (table[card].actor.total, table.points(BRAN)) == (1, 9)
    table.play(BRAN, rain)
    assert (table[card].actor.total, table.points(BRAN)) == (-1, 9)
    table.play(BRAN, wind)
    assert (table[card].actor.total, table.points(BRAN)) == (-2, 10)


@only_in("islands")
def test_each_thing_that_cannot_be_paid_is_named_with_who_lacks_it(table):
    give(table, BRAN, "1 use", "spin", "an action", "1 fate point; +1 when wet for 2 fate points")
    used, spun, slow, dear = table[BRAN].sheet.stunts
    table.fight()
    table.play(BRAN, UseStunts(BRAN, (key("A"), key("C"))))
    table.arrange(BRAN, fate_points=2)
    bran = table[BRAN]
    for kind, action, carried in [
        (benefit_costs.StuntUsedUp, use(BRAN, "A"), [bran, used, Limit(1, "renewal")]),
        (benefit_costs.NoSpin, use(BRAN, "B"), [bran, spun]),
        (benefit_costs.NoActionLeft, use(BRAN, "C"), [bran, slow]),
        (
            fate_points.CannotPay,
            MakeRoll(BRAN, "Art", extras=using("D")),
            [bran, 3, benefit_costs.UsedStunt(bran, dear)],
        ),
    ]:
        assert list(vars(table.refused(kind, BRAN, action)).values()) == carried


@only_in("islands")
def test_a_stunt_that_is_all_in_its_text_may_be_named_on_a_roll_and_is_paid_for_once(table):
    give(table, BRAN, "2 fate points")
    card = table.roll(MakeRoll(BRAN, "Art"))
    table.play(BRAN, use(BRAN, "A", card))
    (source,) = table[BRAN].sheet.stunts
    assert table.fact(benefit_costs.UsedStunt) == benefit_costs.UsedStunt(table[BRAN], source)
    assert (table[card].actor.pressed, table[card].actor.unsummed) == ([Activation("A", None, points=2)], ["A"])
    assert table.refused(using_stunts.AlreadyApplies, BRAN, use(BRAN, "A", card)).source == source


@only_in("islands")
def test_a_press_and_its_undoing_are_told_and_a_clauses_limit_is_its_own(table):
    give(table, BRAN, "+1 when wet once per scene; +1 when cold once per session")
    card, (source,) = table.roll(MakeRoll(BRAN, "Art")), table[BRAN].sheet.stunts
    undo = table.press(card, "A")
    assert (table.fact(benefit_costs.UsedStunt), table[BRAN].stunts_used) == (
        benefit_costs.UsedStunt(table[BRAN], source),
        [Used("A", 0)],
    )
    table.play(BRAN, undo)
    assert (table.fact(using_stunts.LetGo), table[BRAN].stunts_used) == (using_stunts.LetGo(table[BRAN], source), [])
    table.play(BRAN, use(BRAN, "A", card))
    assert table[card].actor.total == 2
    table.play(GM, EndScene())
    assert table[BRAN].stunts_used == [Used("A", 1)]


@only_in("islands")
def test_a_limit_is_counted_by_its_opponent_or_exchange_and_a_scene_renews_both(table):
    give(table, BRAN, "+1 once per opponent", "+1 once per exchange")
    table.attack(BRAN, OGRE, extras=using("A", "B", modifier=-9))
    assert table[BRAN].stunts_used == [Used("A", 0, opponent=OGRE)]
    table.fight()
    table.attack(BRAN, MIRA, extras=using("A", "B", modifier=-9))
    assert table[BRAN].stunts_used[1:] == [Used("A", 0, opponent=MIRA), Used("B", 0, exchange=1)]
    table.play(GM, EndScene())
    assert table[BRAN].stunts_used == []


@only_in("islands")
def test_the_uses_of_what_has_left_the_sheet_go_with_the_game_session(table):
    give(table, BRAN, "+1 2 uses")
    table.arrange(BRAN, stunts_used=[Used("Gone"), Used("A", 1), Used("A", 0)])
    table.play(GM, EndScene())
    assert len(table[BRAN].stunts_used) == 3
    table.play(GM, StartSession())
    assert table[BRAN].stunts_used == [Used("A", 0)]


@only_in("islands")
def test_a_sheet_counts_only_so_many_uses(table, monkeypatch):
    monkeypatch.setattr(limits, "USED", 1)
    give(table, BRAN, "2 uses")
    table.play(BRAN, use(BRAN, "A"))
    assert table.refused(limits.NoRoom, BRAN, use(BRAN, "A")).things == "uses counted on one sheet"


@only_in("islands")
def test_an_action_is_paid_by_the_roll_that_takes_the_turn_and_otherwise_needs_one_left(table):
    give(table, BRAN, "+1 for an action")
    table.fight()
    card = table.attack(BRAN, OGRE, extras=using("A"))
    assert (table[card].actor.pressed[-1].turn, table.up()) == (None, [BRAN])
    table.play(GM, Accept(card))
    assert table.buttons(table.attack(OGRE, BRAN), "defence") == []


@only_in("islands")
def test_spin_that_was_paid_comes_back_as_it_was(table):
    give(table, BRAN, "+1 when defending for spin")
    card = table.attack(OGRE, BRAN, by=-3)
    undo = table.press(card, "A", "defence")
    assert (table.scene.spins, table[card].defence.pressed[-1].spin) == ([], card)
    table.play(BRAN, undo)
    assert table.scene.spins == [Spin(BRAN, card)]


@only_in("islands")
def test_what_was_paid_for_and_no_longer_fits_can_still_be_let_go(table):
    give(table, BRAN, "+1 Art for 1 fate point")
    card = table.roll(MakeRoll(BRAN, "Art", extras=using("A")))
    table.play(GM, Adjust(card, skill="Might"))
    off = using_stunts.Press(card, False, key("A"), 0, on=False)
    assert table.options(BRAN, using_stunts.Press) == [off]
    table.refused(NotThere, BRAN, replace(off, defending=True))
    table.play(BRAN, off)
    assert table.points(BRAN) == 10


@only_in("islands")
def test_the_gm_is_offered_to_renew_what_has_been_used_and_an_npcs_is_renewed_in_secret(table):
    give(table, OGRE, "2 uses", "2 uses")
    table.arrange(OGRE, stunts_used=[Used("A"), Used("B"), Used("A")])
    assert table.options(GM, Renew) == [Renew(OGRE, key("A")), Renew(OGRE, key("B"))]
    (event,) = table.play(GM, Renew(OGRE, key("A")))
    source = table[OGRE].sheet.stunts[0]
    assert (event.fact, event.audience, table[OGRE].stunts_used) == (
        using_stunts.Renewed(table[OGRE], source),
        (),
        [Used("B")],
    )
    assert table.refused(using_stunts.NothingToRenew, GM, Renew(OGRE, key("A"))).source == source


@only_in("islands")
def test_a_vehicles_gear_needs_a_roll_and_is_renewed_through_anyone_aboard(table):
    flare = item("Flare", "1 use")
    boat = table.vehicle(gear=[flare], helm=BRAN)
    assert table.refused(benefit_costs.StuntDoesNotFit, BRAN, use(BRAN, "Flare")).source == flare
    table.roll(MakeRoll(BRAN, table.steering, extras=using("Flare")))
    assert (table[boat].stunts_used, table[BRAN].stunts_used) == ([Used("Flare")], [])
    table.play(GM, Renew(BRAN, key("Flare")))
    assert table[boat].stunts_used == []


@only_in("islands")
def test_armor_counts_off_a_use_on_each_defence_until_it_has_none(table):
    table.arrange(BRAN, gear=[item("Ward", "1 use", dice=2, armor=True)])
    first = table[table.attack(OGRE, BRAN, by=-1)].defence
    assert (first.pool, first.pressed) == (6, [Activation("Ward", None, use=Used("Ward"), drawn=True)])
    assert table[table.attack(OGRE, BRAN)].defence.pool == 4
