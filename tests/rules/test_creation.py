import pytest
from sidespeak_rules.request import Draft
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheets import creation, drafts, pricing, record

PYRAMID = {
    "Superb": "Art",
    "Great": "Guns, Might",
    "Good": "Fists, Crafts, Deceit",
    "Fair": "Resources, Tinkerer, Sailing, Stealth",
    "Average": "Academics, Rapport, Resolve, Empathy, Weapons",
}


def sheet(**parts):
    return record.read({"name": "Bran", "skills": PYRAMID} | parts, Settings()).character.sheet


def problems(**parts):
    return [problem.text for problem in creation.problems(sheet(**parts), Settings())]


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
def test_each_creation_rule(parts, problem):
    assert problems(**parts) == [problem]


def test_a_full_sheet_and_an_unfinished_one_are_legal():
    assert problems() == problems(skills={"Average": "Art"}) == []
    assert creation.unfinished(sheet(skills={"Average": "Art"})) == ["34 skill points unspent", "10 aspects unwritten"]


def test_five_great_two_good_three_fair_is_illegal():
    skills = {
        "Great": "Art, Guns, Might, Fists, Crafts",
        "Good": "Deceit, Sailing",
        "Fair": "Stealth, Rapport, Resolve",
    }
    assert problems(skills=skills) == ["Columns: 5 Great but only 2 Good.", "Columns: 3 Fair but no Average."]


@pytest.mark.parametrize("name", drafts.SPREADS)
def test_every_ready_spread_is_legal_and_spends_everything(name):
    built, errors = drafts.sheet_of(Draft(id=1, author=1, player=1, typed={"name": "A"} | drafts.spread(name)))
    assert (errors, creation.problems(built, Settings()), built.points) == ([], [], 35)


def test_a_skill_may_pass_superb_if_the_columns_hold():
    tall = sheet(
        skills={
            "5": "Art, Guns",
            "4": "Might, Fists",
            "3": "Crafts, Deceit",
            "2": "Sailing, Stealth",
            "1": "Rapport, Resolve",
        }
    )
    priced = pricing.raise_skill(tall, "Art", Settings())
    assert (priced.cost, priced.problems, creation.problems(priced.sheet, Settings())) == (6, [], [])
    assert pricing.raise_skill(sheet(), "Art", Settings()).problems == ["Columns: 1 Fantastic but no Superb."]


@pytest.mark.parametrize(
    ("after", "cost", "problem"),
    [
        ({"skills": PYRAMID | {"Superb": "Guns", "Great": "Art, Might"}}, 0, None),
        ({"skills": PYRAMID | {"Superb": "Survival"}}, 0, None),
        ({"skills": PYRAMID | {"1": "Survival, Gambling"}}, 2, None),
        ({"aspects": {"bought": ["New"]}}, 5, None),
        ({"skills": PYRAMID | {"Superb": "", "1": "Art"}}, 0, "trade ranks"),
        ({"talents": "tinkerer"}, 0, "Talents are chosen"),
    ],
)
def test_any_edit_is_priced(after, cost, problem):
    priced = pricing.change(sheet(), sheet(**after), Settings())
    assert priced.cost == cost
    assert [problem in text for text in priced.problems] == [True] * bool(problem)


def test_points_left_from_creation_are_spent_before_advances():
    before = sheet(skills=PYRAMID | {"Average": "Academics, Rapport, Resolve, Empathy"})
    assert pricing.change(before, sheet(), Settings()).cost == 0
    assert pricing.change(before, sheet(skills=PYRAMID | {"1": "Survival"}), Settings()).cost == 1


def test_an_old_exception_covers_no_worse_breach():
    before = sheet(skills={"Fair": "Art"})
    assert pricing.raise_skill(before, "Guns", Settings()).problems == []
    assert creation.new_problems(before, sheet(skills={"Fair": "Art, Guns"}), Settings())
