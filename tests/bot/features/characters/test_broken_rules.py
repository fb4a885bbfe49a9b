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


def problems(**parts):
    return [broken_rules.sentence_for(ISLANDS, problem) for problem in creation.problems(ISLANDS, sheet(**parts))]


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"skills": PYRAMID | {"1": "Survival"}}, "Skills cost 36 points, and there are 35."),
        (
            {"skills": {"6": "Art", "5": "Guns", "4": "Might", "3": "Fists", "2": "Crafts", "1": "Deceit"}},
            "No skill starts above Superb: lower Art.",
        ),
        ({"skills": {"Poor": "Art"}}, "No skill starts below Mediocre: leave out Art."),
        ({"skills": {"Great": "Art", "Fair": "Guns", "Average": "Might"}}, "Columns: 1 Great but no Good."),
        ({"aspects": {"homeland": ["A", "B", "C"]}}, "3 homeland aspects, and there is room for 2."),
        ({"talents": "physical magus, somatic magus"}, "A magus is physical or somatic, never both."),
        ({"languages": "Sidespeak, Shardathi, Old, Older"}, "2 extra languages, and Average Academics allows 1."),
        (
            {"people": "Merrow", "languages": "Merrow, Shardathi, Old"},
            "2 extra languages, and Average Academics allows 1.",
        ),
        ({"gear": "Engineer's Rifle"}, "Only a Tinkerer starts with toys: Tinker's Rifle."),
        (
            {"talents": "tinkerer", "gear": "Grenade, Burglar Alarm, Crab (toy)"},
            "3 toys, and the lower of Resources and Tinkerer allows 2.",
        ),
        ({"stunts": list("ABCDEF")}, "6 stunts, and this campaign allows 5."),
    ],
)
def test_each_broken_rule_has_a_sentence(parts, problem):
    assert problems(**parts) == [problem]
