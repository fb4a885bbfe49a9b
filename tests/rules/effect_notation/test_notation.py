"""The notation for effects: what each phrase means, and the one form in which it is written back."""

import pytest

from sidespeak_rules.effect_notation import reading, writing
from sidespeak_rules.effect_notation.vocabulary import Vocabulary
from sidespeak_rules.state.effects import Clause, Effect, Effects, Limit, Price

NAMES = Vocabulary(["Art", "Guns", "Luck", "Arts and Crafts"], ["Health", "Luck", "Ebb and Flow"], ["mild", "severe"])
BONUS = (Effect("bonus", 1),)


def read(line):
    return reading.read(NAMES, line.split("; "))


def written(effects):
    return "; ".join(writing.phrases(effects))


@pytest.mark.parametrize(
    ("phrase", "effect"),
    [
        ("+1", Effect("bonus", 1)),
        ("-2 Art or Guns", Effect("bonus", -2, skills=("Art", "Guns"))),
        ("+2 Arts and Crafts", Effect("bonus", 2, skills=("Arts and Crafts",))),
        ("+1 Luck", Effect("bonus", 1, skills=("Luck",))),
        ("Art instead of any skill", Effect("swap", 0, "Art")),
        ("Art-1 instead of Guns or Luck", Effect("swap", -1, "Art", ("Guns", "Luck"))),
        ("Art+2 complements Guns", Effect("complements", 2, "Art", ("Guns",))),
        ("Art complements any skill", Effect("complements", 0, "Art")),
        ("1 die", Effect("dice", 1)),
        ("2 dice", Effect("dice", 2)),
        ("ignores fog or rain", Effect("ignores", words=("fog", "rain"))),
        ("ignores 2 of fog", Effect("ignores", 2, words=("fog",))),
        ("ignores half of fog", Effect("ignores", words=("fog",), share="half")),
        ("+1 range", Effect("range", 1)),
        ("free action", Effect("free action")),
        ("+2 stress", Effect("stress", 2)),
        ("double stress", Effect("double")),
        ("forces a consequence", Effect("forces", words=("mild",))),
        ("forces a severe consequence", Effect("forces", words=("severe",))),
        ("hits the zone", Effect("hits", words=("the zone",))),
        ("hits every opponent", Effect("hits", words=("every opponent",))),
        ("deals 2 stress", Effect("deals", 2)),
        ("deals the shifts as stress", Effect("deals", share="shifts")),
        ("Health rolls down", Effect("rolls down", track="Health")),
        ("clears a Health box", Effect("clears box", track="Health")),
        ("clears an Ebb and Flow box up to 2", Effect("clears box", 2, track="Ebb and Flow")),
        ("clears a Health box up to the shifts", Effect("clears box", track="Health", share="shifts")),
        ("clears a severe consequence", Effect("clears consequence", words=("severe",))),
        ("acts next", Effect("acts next")),
        ("+1 Luck box", Effect("boxes", 1, track="Luck")),
        ("+2 Health boxes", Effect("boxes", 2, track="Health")),
        ("+2 boxes", Effect("boxes", 2)),
        ("extra severe consequence", Effect("slot", words=("severe",))),
        ("extra mild Health consequence", Effect("slot", words=("mild",), track="Health")),
        ("+2 initiative", Effect("initiative", 2)),
        ("Guns for initiative", Effect("for initiative", skill="Guns")),
        ("+1 language", Effect("languages", 1)),
        ("+2 languages", Effect("languages", 2)),
        ("companion with 2 advances", Effect("budget", 2, words=("companion",))),
        ("minions with 1 advance", Effect("budget", 1, words=("minions",))),
        ("invention with 2 improvements", Effect("budget", 2, words=("invention",))),
        ("vehicle with 0 improvements", Effect("budget", 0, words=("vehicle",))),
        ("+1 advance", Effect("more budget", 1, words=("advance",))),
        ("+2 improvements", Effect("more budget", 2, words=("improvement",))),
        ("can dive", Effect("can", words=("dive",))),
        ("1 step faster", Effect("steps", 1)),
        ("2 steps slower", Effect("steps", -2)),
        ("library at Art-1", Effect("workspace", -1, "Art", words=("library",))),
        ("workspace at Art", Effect("workspace", 0, "Art", words=("workspace",))),
        ("workshop at 3", Effect("workspace", 3, words=("workshop",))),
    ],
)
def test_each_effect_is_read_and_written_back(phrase, effect):
    assert read(phrase) == Effects((Clause((effect,)),))
    assert written(read(phrase)) == phrase


@pytest.mark.parametrize(
    ("phrase", "parts"),
    [
        ("with Art or Guns", {"with_": ("Art", "Guns")}),
        ("against Art or Guns", {"against": ("Art", "Guns")}),
        ("against minions", {"against_minions": True}),
        ("against sharks", {"against_words": "sharks"}),
        ("when attacking or blocking", {"when": (("attacking", "blocking"),)}),
        ("when defending and surprised", {"when": (("defending",), ("surprised",))}),
        ("when surprised and wet and cold", {"when": (("surprised",),), "when_words": "wet and cold"}),
        ("with Art against Guns when wet", {"with_": ("Art",), "against": ("Guns",), "when_words": "wet"}),
        ("for 1 fate point", {"price": Price(1)}),
        ("for spin", {"price": Price(spin=True)}),
        ("for an action", {"price": Price(action=True)}),
        ("for spin and 2 fate points and an action", {"price": Price(2, True, True)}),
        ("once per scene", {"limit": Limit(1, "scene")}),
        ("twice per session", {"limit": Limit(2, "session")}),
        ("3 times per exchange", {"limit": Limit(3, "exchange")}),
        ("for spin once per opponent", {"price": Price(spin=True), "limit": Limit(1, "opponent")}),
        ("1 use", {"limit": Limit(1, "renewal")}),
        ("3 uses", {"limit": Limit(3, "renewal")}),
    ],
)
def test_each_condition_price_and_limit_is_read_and_written_back(phrase, parts):
    assert read(f"+1 {phrase}") == Effects((Clause(BONUS, **parts),))
    assert written(read(f"+1 {phrase}")) == f"+1 {phrase}"


@pytest.mark.parametrize(
    ("line", "effects"),
    [
        ("+1; spin; 2 uses", Effects((Clause(BONUS),), Price(spin=True), Limit(2, "renewal"))),
        ("requires One or Other; requires Third", Effects(requires=(("One", "Other"), ("Third",)))),
        ("+1 and double stress; +1", Effects((Clause((*BONUS, Effect("double"))), Clause(BONUS)))),
        ("1 fate point when wet", Effects((Clause(when_words="wet", price=Price(1)),))),
        ("once per scene when wet", Effects((Clause(when_words="wet", limit=Limit(1, "scene")),))),
        (
            "spin when with Art and against Guns and wet once per scene",
            Effects((Clause((), ("Art",), ("Guns",), False, "", (), "wet", Price(spin=True), Limit(1, "scene")),)),
        ),
    ],
)
def test_a_price_or_limit_alone_governs_the_whole_and_with_when_is_a_clause_that_only_charges(line, effects):
    assert (read(line), written(effects)) == (effects, line)


@pytest.mark.parametrize(
    ("variant", "usual"),
    [
        ("+2 TO art OR Guns/Art", "+2 Art or Guns"),
        ("+2 Art AND guns AND Art", "+2 Art or Guns"),
        (
            "+1 Art and +1 stress and Guns instead of Art and Luck",
            "+1 Art and +1 stress and Guns instead of Art or Luck",
        ),
        ("+2 ARTS AND CRAFTS", "+2 Arts and Crafts"),
        ("+1 to ALL other rolls", "+1"),
        ("use Art in place of Guns", "Art instead of Guns"),
        ("use Art - 1 for Guns", "Art-1 instead of Guns"),
        ("+1 Health", "+1 Health box"),
        ("an extra slot", "extra mild consequence"),
        ("2 steps FASTER", "2 steps faster"),
        ("A COMPANION WITH 2 ADVANCES", "companion with 2 advances"),
        ("LIBRARY at +2", "library at 2"),
        ("CAN dive", "can dive"),
        ("REQUIRES One", "requires One"),
        ("ignores THE PENALTY FOR fog OR any rain penalties or fog", "ignores fog or rain"),
        ("ignores fog and the rain OR fog or hail", "ignores fog or rain or hail"),
        ("ignores Full Defence or armour or moving", "ignores full defence or armor or movement"),
        ("+1 WITH art AND guns", "+1 with Art or Guns"),
        ("+1 with Art with Guns/Art", "+1 with Art or Guns"),
        ("+1 against Art AGAINST Guns OR Art", "+1 against Art or Guns"),
        ("+1 against Art or sharks", "+1 against Art or sharks"),
        ("+1 against sharks against eels against MINIONS", "+1 against minions against sharks and eels"),
        ("+1 with a rope", "+1 when using a rope"),
        ("+1 with a rope AND defending", "+1 when defending and using a rope"),
        ("+1 when WITH a friend", "+1 when using a friend"),
        ("+1 when WITH Art", "+1 with Art"),
        ("+1 when AGAINST Art", "+1 against Art"),
        ("+1 when against", "+1 when against"),
        ("+1 when for Art", "+1 when for Art"),
        ("+1 when against a big dog", "+1 against a big dog"),
        ("+1 WHEN attacking AND defending OR attacking", "+1 when attacking or defending"),
        ("+1 when surprised when attacking when blocking", "+1 when surprised and attacking or blocking"),
        ("+1 when defending AGAINST Guns", "+1 against Guns when defending"),
        ("+1 when defending against a charge", "+1 against a charge when defending"),
        ("+1 when attacking with Guns", "+1 with Guns when attacking"),
        ("+1 when leaning against a wall", "+1 when leaning against a wall"),
        ("+1 when attacking or asleep", "+1 when attacking or asleep"),
        ("+1 when in a mental conflict", "+1 when in a social conflict"),
        ("+1 for 2 fp when wet", "+1 when wet for 2 fate points"),
        ("+1 ONCE A GAME SESSION FOR SPIN", "+1 for spin once per session"),
        ("+1 for spin when wet for 1 fp", "+1 when wet for spin and 1 fate point"),
        ("costs 1 fp once per scene", "1 fate point; once per scene"),
        ("an action; twice a scene; 2 fp; spin", "spin and 2 fate points and an action; twice per scene"),
    ],
)
def test_a_plain_variant_means_the_same_as_the_usual_form(variant, usual):
    assert (read(variant), written(read(variant))) == (read(usual), usual)


@pytest.mark.parametrize(
    ("conditions", "judged"),
    [
        ("against Guns when defending", ""),
        ("against sharks when defending", "against sharks"),
        ("when wet", "when wet"),
        ("against sharks when wet", "against sharks when wet"),
    ],
)
def test_the_words_that_the_table_judges_leave_out_what_can_be_seen(conditions, judged):
    assert writing.judged(read(f"+1 {conditions}").clauses[0]) == judged


def test_where_there_is_no_mild_consequence_an_extra_one_is_the_least_there_is():
    names = Vocabulary([], [], ["severe", "extreme"])
    assert reading.read(names, ["extra consequence"]).severities == ["severe"]
    assert writing.phrases(reading.read(names, ["forces extreme consequence"])) == ["forces an extreme consequence"]
