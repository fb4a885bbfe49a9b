from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.errors import Explained
from sidespeak.formats.typed import effects, gear_and_stunts
from sidespeak_rules import Refused
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.rulesets import ISLANDS
from tests.support.rulesets import GAMES, VOID


def written(typed, rules=ISLANDS):
    return "; ".join(writing.phrases(effects.read(rules, "Knack", [typed])))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+2 Art when singing", "+2 Art when singing"),
        ("+2 to Athletics for climbing", "+2 Athletics when climbing"),
        ("use Art in place of Rapport", "Art instead of Rapport"),
        ("You may use Art rather than Rapport while singing.", "Art instead of Rapport when singing"),
        ("Gain a +2 bonus to all Stealth rolls in darkness", "+2 Stealth when in darkness"),
        ("Athletics +2 when swimming", "+2 Athletics when swimming"),
        ("+1 to Guns attacks", "+1 Guns when attacking"),
        ("+1 on defense vs. Guns", "+1 against Guns when defending"),
        ("+2 Deceit to hide a weapon", "+2 Deceit when trying to hide a weapon"),
        ("+1 weapons with a cutlass", "+1 Weapons when using a cutlass"),
        ("+1 Art and Rapport if sober", "+1 Art or Rapport when sober"),
        ("+1 Art/Rapport", "+1 Art or Rapport"),
        ("+1 Resolve when you are defending against Deceit", "+1 Resolve against Deceit when defending"),
        ("+3 Art for a fate point once each session", "+3 Art for 1 fate point once per session"),
        ("Spend a fate point to act next", "acts next for 1 fate point"),
        ("Once per scene +2 Fists", "+2 Fists once per scene"),
        ("two steps faster with Crafts", "2 steps faster with Crafts"),
        ("no penalty for darkness", "ignores darkness"),
        ("ignores fog and rain with Sailing", "ignores fog or rain with Sailing"),
        ("ignore the armour", "ignores armor"),
        ("−1 Stealth", "-1 Stealth"),
        ("+2 sleight of hand", "+2 Sleight of Hand"),
        ("2/scene", "twice per scene"),
        ("1 fp when it is dramatic", "1 fate point when it is dramatic"),
        ("+1 Weapons when attacking and defending", "+1 Weapons when attacking or defending"),
        ("ignores two of fog", "ignores 2 of fog"),
        ("ignores 2 points of fog", "ignores 2 of fog"),
        ("ignores darkness penalties", "ignores darkness"),
        ("+2 Alertness for initiative", "+2 initiative"),
        ("+1 bonus die to Burglary", "1 die with Burglary"),
        ("+2 Art if you spend a fate point", "+2 Art for 1 fate point"),
        ("use Weapons to defend against Guns", "Weapons instead of any skill against Guns when defending"),
        ("+1 Health stress box", "+1 Health box"),
        ("deals +1 stress with Fists", "+1 stress with Fists"),
        ("Guns instead of Alertness for initiative", "Guns for initiative"),
        ("+2 Art when singing one time per scene", "+2 Art when singing once per scene"),
        ("+2 Art when singing thrice in a session", "+2 Art when singing 3 times per session"),
        ("+2 Art when singing but only once per scene", "+2 Art when singing once per scene"),
        ("+2 Art when singing once per scene only", "+2 Art when singing once per scene"),
        ("+2 Art when singing two uses per session", "+2 Art when singing twice per session"),
        ("+2 Art when singing for six fate points", "+2 Art when singing for 6 fate points"),
        ("ignores fog one time each scene", "ignores fog once per scene"),
        ("can fly for a fate point one time per scene", "can fly for 1 fate point once per scene"),
        # As 1.0.0 read them
        ("Art for Rapport", "Art instead of Rapport"),
        ("1 stress on a hit", "+1 stress"),
        ("2 to initiative", "+2 initiative"),
        ("+1 Health", "+1 Health box"),
        ("costs 2FP", "2 fate points"),
        ("once a game session", "once per session"),
        ("force severe consequence", "forces a severe consequence"),
        ("an extra consequence slot", "extra mild consequence"),
        ("extra moderate slot", "extra moderate consequence"),
        ("+2 weap", "+2 Weapons"),
    ],
)
def test_a_natural_variant_is_read_as_it_was_meant(typed, meant):
    assert (written(typed), written(meant)) == (meant, meant)


@pytest.mark.parametrize("rules", [*GAMES.values(), VOID], ids=lambda rules: rules.name)
def test_every_form_that_help_shows_is_written_as_it_reads(rules):
    assert [written(form, rules) for form in effects.forms(rules)] == effects.forms(rules)


def test_the_library_and_the_catalog_read_back_from_their_lines():
    for stunt in ISLANDS.stunts:
        assert (
            gear_and_stunts.read_stunt(ISLANDS, gear_and_stunts.write_stunt(stunt))
            == stunt
            == gear_and_stunts.read_stunt(ISLANDS, stunt.name)
        )
    for item in ISLANDS.gear:
        assert gear_and_stunts.read_gear(ISLANDS, gear_and_stunts.with_traits(item)) == item


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("hits everybody nearby", "like “hits"),
        ("tripple stress", "stress"),
        ("+2 Yodelling", "no skill called “Yodelling”"),
        ("+2 Art when sung 3 ways", "digits"),
        ("+2 Might when lifting once per day", "per session"),
        ("+99 Art", "from 1 to 20"),
    ],
)
def test_what_cannot_be_read_names_the_stunt_and_the_nearest_form(typed, said):
    with pytest.raises(Explained) as refused:
        written(typed)
    assert all(part in str(refused.value) for part in (said, "of Knack"))
    assert str(refused.value).endswith(tuple(f"“{form}”." for form in effects.forms(ISLANDS)))


@pytest.mark.parametrize(
    ("typed", "name", "does"),
    [
        ("Hat (very old)", "Hat (very old)", []),
        ("Rope (50 feet)", "Rope (50 feet)", []),
        ("Bell (can dive, 3 uses)", "Bell", ["can dive", "3 uses"]),
        ("Picks (1 die with Burglary)", "Picks", ["1 die with Burglary"]),
        ("Pot (2 dice, Weapons, range 1, hits the zone)", "Pot", ["hits the zone"]),
        ("Grenade (3 dice)", "Grenade", ["double stress against minions"]),
    ],
)
def test_an_items_brackets_are_its_effects_or_else_part_of_its_name(typed, name, does):
    item = gear_and_stunts.read_gear(ISLANDS, typed)
    assert (item.name, writing.phrases(item.effects)) == (name, does)


def test_a_stunts_text_runs_to_a_thousand_characters():
    assert len(gear_and_stunts.read_stunt(ISLANDS, f"Long: {'a' * 1000} [+1 Art]").text) == 1000
    with pytest.raises(Refused):
        gear_and_stunts.read_stunt(ISLANDS, f"Long: {'a' * 1001}")


WORDS = [word for form in effects.forms(ISLANDS) for word in form.split()]
WORDS += [
    "and",
    "or",
    "with",
    "against",
    "when",
    "for",
    "for",
    "when",
    "spin",
    "half",
    "any",
    "skill",
    "can",
    "twice",
    "if",
    "to",
    "minions",
    "surprised",
    "Art",
    "(",
    "]",
    "é",
    "0",
    "99999",
]
pieces = st.sampled_from([*effects.forms(ISLANDS), *WORDS, "an action", "when defending", "Sleight of Hand"])
phrase = st.lists(pieces | st.text(max_size=4), min_size=1, max_size=6).map(" ".join)


@given(st.lists(phrase, min_size=1, max_size=3))
def test_any_phrase_is_refused_or_reads_back_the_same_from_how_it_is_written(typed):
    read = None
    with suppress(Refused):
        read = gear_and_stunts.read_stunt(ISLANDS, f"Knack: x [{'; '.join(typed)}]")
    if read and read.effects:
        assert gear_and_stunts.read_stunt(ISLANDS, gear_and_stunts.write_stunt(read)) == read
