import re

import pytest

from sidespeak.features.characters import broken_rules
from sidespeak.formats.characters import reader as character_reader
from sidespeak_rules.characters import creation
from sidespeak_rules.rulesets import ISLANDS

PYRAMID = {
    "Superb": "Art",
    "Great": "Guns, Might",
    "Good": "Fists, Crafts, Deceit",
    "Fair": "Resources, Tinkerer, Sailing, Stealth",
    "Average": "Academics, Rapport, Resolve, Empathy, Weapons",
}


def sheet(**parts):
    return character_reader.read({"name": "Bran", "skills": PYRAMID} | parts, ISLANDS).character.sheet


@pytest.mark.parametrize(
    ("parts", "code", "told"),
    [
        ({"skills": PYRAMID | {"1": "Survival"}}, "points", "36 35"),
        (
            {"skills": {"6": "Art", "5": "Guns", "4": "Might", "3": "Fists", "2": "Crafts", "1": "Deceit"}},
            "cap",
            "Superb Art",
        ),
        ({"skills": {"Poor": "Art"}}, "floor", "Mediocre Art"),
        ({"skills": {"Great": "Art", "Fair": "Guns", "Average": "Might"}}, "column 4", "Great 1 Good 0"),
        ({"aspects": {"homeland": ["A", "B", "C"]}}, "aspects homeland", "3 homeland 2"),
        ({"talents": "physical magus, somatic magus"}, "talents", "physical somatic"),
        ({"languages": "Sidespeak, Shardathi, Old, Older"}, "languages", "2 Average Academics 1"),
        ({"people": "Merrow", "languages": "Merrow, Shardathi, Old"}, "languages", "2 Average Academics 1"),
        ({"gear": "Engineer's Rifle"}, "toys", "Tinkerer Rifle"),
        ({"talents": "tinkerer", "gear": "Grenade, Burglar Alarm, Crab (toy)"}, "toys", "3 Resources Tinkerer 2"),
        ({"stunts": list("ABCDEF")}, "stunts", "6 5"),
    ],
)
def test_each_broken_rule_has_a_sentence_with_its_names_and_numbers(parts, code, told):
    (problem,) = creation.problems(ISLANDS, sheet(**parts))
    words = re.findall(r"\w+", broken_rules.sentence_for(ISLANDS, problem))
    assert problem.key == code
    assert set(told.split()) <= set(words)
