"""An adventure's stunts: secret until the GM shares them, corrected by their file, and kept when the rules change."""

from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.adventures import importing, stunts
from sidespeak_rules.adventures.stunts import HandleStunts, StuntCannotBeShared, StuntsAreSoAlready
from sidespeak_rules.changing_rules import ChangeRuleset, RulesAreUnchanged
from sidespeak_rules.engine.documents.integrity import UnsoundRules
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import key
from tests.support.adventures import file, report, send
from tests.support.rules import BRAN, GM, stunt
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
EYE, BETTER_EYE = stunt("Evil Eye", "+1 Art"), stunt("Evil Eye", "+2 Art")
OTHER_RULES = replace(ISLANDS, free_tags="any")


def handle(handling):
    return HandleStunts(handling, (key(EYE.name),))


def known_to(table, user, name=EYE.name):
    return stunts.rules_for(table.seen(user)).stunt(name)


def test_only_the_gm_knows_of_one_and_the_rules_are_as_they_were(table):
    assert send(table, EYE) == ["added"]
    assert known_to(table, GM) == EYE
    assert known_to(table, BRAN) is None
    assert table.seen().rules == ISLANDS


def test_sharing_puts_it_in_the_players_library_once(table):
    send(table, EYE)
    table.refused(OnlyTheGM, BRAN, handle("share"))
    table.play(GM, handle("share"))
    assert known_to(table, BRAN) == EYE
    table.refused(StuntsAreSoAlready, GM, handle("share"))


@pytest.mark.parametrize(("action", "the_gms"), [(handle("hide"), EYE), (Undo(), EYE), (handle("remove"), None)])
def test_it_can_be_taken_out_of_the_library_again(table, action, the_gms):
    send(table, EYE)
    table.play(GM, handle("share"))
    table.play(GM, action)
    assert known_to(table, BRAN) is None
    assert known_to(table, GM) == the_gms


@pytest.mark.parametrize("shared", [False, True])
def test_a_correction_is_taken_and_is_no_more_public_than_before(table, shared):
    send(table, EYE)
    if shared:
        table.play(GM, handle("share"))
    assert send(table, BETTER_EYE) == ["updated"]
    assert known_to(table, GM) == BETTER_EYE
    assert known_to(table, BRAN) == (BETTER_EYE if shared else None)


@pytest.mark.parametrize("shared", [False, True])
def test_a_new_ruleset_keeps_it_as_it_was(table, shared):
    send(table, EYE)
    if shared:
        table.play(GM, handle("share"))
    table.play(GM, ChangeRuleset(OTHER_RULES))
    assert known_to(table, GM) == EYE
    assert known_to(table, BRAN) == (EYE if shared else None)
    table.refused(RulesAreUnchanged, GM, ChangeRuleset(OTHER_RULES))


def test_one_that_the_rules_cannot_play_waits_until_they_can(table):
    riding = replace(ISLANDS, skills={**ISLANDS.skills, "Riding": ""})
    trick = Stunt(EYE.name, skill="Riding")
    table.play(GM, ChangeRuleset(riding))
    send(table, trick)
    table.play(GM, ChangeRuleset(ISLANDS))
    assert not table.refused(StuntCannotBeShared, GM, handle("share")).name_taken
    assert importing.export_adventure(table.seen()).stunts == (trick,)
    table.play(GM, ChangeRuleset(riding))
    assert known_to(table, GM) == trick


def test_another_adventures_stunt_of_the_same_name_is_numbered(table):
    send(table, EYE)
    assert report(table, BETTER_EYE, name="Reef")[0].numbered_from == EYE.name
    assert known_to(table, GM) == EYE
    assert known_to(table, GM, "Evil Eye 2").effects == BETTER_EYE.effects


def test_a_stunt_of_the_rules_is_never_replaced(table):
    first = ISLANDS.stunts[0]
    assert send(table, first) == ["unchanged"]
    assert report(table, Stunt(first.name))[0].name_clash
    assert known_to(table, GM, first.name) == first


def test_one_that_2_0_0_put_in_the_library_becomes_its_adventures_and_can_be_hidden(table):
    table.play(GM, ChangeRuleset(replace(ISLANDS, stunts=(*ISLANDS.stunts, EYE))))
    assert [send(table, each) for each in (EYE, BETTER_EYE)] == [["unchanged"], ["updated"]]
    table.play(GM, handle("hide"))
    assert known_to(table, BRAN) is None


def test_one_that_2_0_0_read_as_text_alone_is_still_its_adventures(table):
    described = replace(EYE, text="+1 to Art")
    table.play(GM, ChangeRuleset(replace(ISLANDS, stunts=(*ISLANDS.stunts, Stunt(EYE.name, described.text)))))
    assert send(table, described) == ["updated"]
    assert known_to(table, BRAN) == described


def test_a_new_one_must_fit_the_rules(table):
    assert table.refused(UnsoundRules, GM, file(stunt("Zap", "+1 Lasers"))).parts == ("stunts",)


def test_the_library_holds_three_hundred(table, rules):
    more = [Stunt(f"Knack {at}") for at in range(301 - len(rules.stunts))]
    refusal = table.refused(limits.OutOfRange, GM, file(*more))
    assert list(vars(refusal).values()) == ["number of stunts in the library", 301, 0, 300]
