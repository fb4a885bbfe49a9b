from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.formats.typed import catalog, dice_notation, gear_and_stunts, ratings
from sidespeak.formats.typed.plain_data import Reader
from sidespeak_rules import Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets import ISLANDS


def read(data, usual=()):
    reader = Reader()
    found = ratings.ranks(reader, ISLANDS, ratings.read(reader, ISLANDS, data, usual))
    reader.finish("")
    return found


@pytest.mark.parametrize(
    "posted",
    [
        "Great (+4): Guns / Good: Art, Might",
        "Great (+4) Guns, Good (+3) Art, Might",
        "Great: Guns Good: Art, Might",
        "Great (+4) Guns Good (+3) Art, Might Fair (+2) none",
        "+4: Guns; +3: Art & Might",
        "+4 Great: Guns | +3 (Good): Art and Might.",
        "**Skills:**\n- **Great [+4]:** Guns\n- **Good [+3]:** Art, Might\n- **Fair:** —",
        "Great (+4) – Guns\nGood (+3) – Art, Might",
        "Great\nGuns\n\nGood\nArt\nMight",
        "Guns 4, Art Good, Might: +3",
        "Guns (+4) Art (Good) Might Good (+3)",
        "guns at great; art=3; might3",
        "Good: Art, Might, Guns 4",
        {"Great (+4)": "Guns / Good: Art, Might"},
        {"(+4)": ["Guns"], "Art": "Good", "might": "3"},
        ["Guns 4", {"Good": "Art; Might"}],
    ],
)
def test_skills_as_people_post_them(posted):
    assert read(posted) == {"Guns": 4, "Art": 3, "Might": 3}


@pytest.mark.parametrize(
    ("posted", "usual", "cause"),
    [
        ("Art, Might +3", (), "the rank of Art"),
        ("Good: Art, Guns 4, Might", (), "the rank of Might"),
        ("Guns 4 Art", (), "which rank goes with which"),
        ("Good Art 2", (), "which rank goes with which"),
        ("Guns 4.5", (), "which rank goes with which"),
        ("Guns 4, 3", (), "“3” has no skill"),
        ("Great (+3): Guns", (), "Great is +4"),
        ("Guns - 3", (), "could be a minus"),
        ("Great: Guns / Good: Guns", (), "both Great and Good"),
        ("Good Art, Might", [5], "the rank of Might"),
        ("Art, 3", [5], "“3” has no skill"),
        ("Art 1, " * 121, (), "over 120 entries"),
    ],
)
def test_a_rank_is_never_guessed(posted, usual, cause):
    with pytest.raises(Refused) as refused:
        read(posted, usual)
    assert cause in " ".join(refused.value.details)


def test_skills_with_no_rank_take_the_usual_ones():
    assert read("Art, Guns +6, Might", [5]) == {"Art": 5, "Guns": 6, "Might": 5}
    assert read("1. Art\n2. Guns\n3. Might", [2, 1]) == {"Art": 2, "Guns": 1, "Might": 1}


@given(
    st.dictionaries(st.sampled_from(list(ISLANDS.skills)), st.integers(-20, 20)),
    st.sampled_from(["{rung}: {skill}", "{rung} {skill}", "{skill} {rung}", "{skill} {rank}", "{rank:+} {skill}"]),
    st.sampled_from([", ", " / ", "\n", "; "]),
)
def test_any_skills_read_back(skills, form, between):
    posted = (form.format(skill=skill, rank=rank, rung=ladder.rung(rank)) for skill, rank in skills.items())
    assert read(between.join(posted)) == skills


@given(st.lists(st.sampled_from(["Art", "Guns", "Good", "3", "٣", *"+-():,/ \n*İſ"]), max_size=12).map("".join))
def test_no_skill_is_dropped_in_silence(posted):
    with suppress(Refused):
        assert read(posted).keys() >= {skill for skill in ("Art", "Guns") if skill in posted}


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("Engineering", "Tinkerer or Crafts"), ("shoot", "Guns or Archery"), ("Fight", "Fists or Weapons")],
)
@pytest.mark.parametrize(
    ("reading", "form"),
    [
        (partial(catalog.skill, ISLANDS), "{}"),
        (partial(dice_notation.read, ISLANDS), "{}+1"),
        (read, "Good: {}"),
        (partial(gear_and_stunts.read_stunt, ISLANDS), "Knack [+1 {}]"),
        (partial(gear_and_stunts.read_gear, ISLANDS), "Thing (1 die, {})"),
    ],
)
def test_another_games_skill_points_to_ours(reading, form, theirs, ours):
    with pytest.raises(Refused) as refused:
        reading(form.format(theirs))
    assert f"use {ours}" in " ".join([str(refused.value), *refused.value.details])
