import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.formats.typed.names import match
from sidespeak_rules import Refused
from sidespeak_rules.text import fold, tidy

NAMES = ["Zoë O'Hara", "Bran", "Bran the Elder", "Dr. VonNasty", "龍王", "🐙", "Мария"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zoe o’hara", 0),
        ("OHARA", 0),
        ("  bran ", 1),
        ("elder", 2),
        ("bran the", 2),
        ("von nasty", 3),
        ("龍", 4),
        ("🐙", 5),
        ("мар", 6),
    ],
)
def test_names_are_forgiving(typed, meant):
    assert match(typed, NAMES, "character") == NAMES[meant]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Bra", "could be Bran or Bran the Elder"),
        ("Eldre", "Did you mean Bran the Elder"),
        ("", "no character"),
        ("ran", "no character"),
    ],
)
def test_a_near_miss_is_never_a_guess(typed, said):
    with pytest.raises(Refused, match=said):
        match(typed, NAMES, "character")


@given(st.lists(st.text(min_size=1).map(tidy).filter(bool), min_size=1, unique_by=fold))
def test_every_name_finds_itself(names):
    assert [match(name, names, "character") for name in names] == names


@given(st.text(st.characters(exclude_categories=())), st.lists(st.text().map(tidy).filter(bool)))
def test_any_text_finds_a_name_or_is_refused(typed, names):
    assert tidy(tidy(typed)) == tidy(typed)
    try:
        found = match(typed, names, "character")
    except Refused as refusal:
        found = str(refusal).encode() and None
    assert found is None or fold(typed) in fold(found) or not fold(typed).isalnum()


def test_part_of_a_number_is_no_part_of_a_name():
    assert match("guard", ["Guard 10"], "character") == "Guard 10"
    with pytest.raises(Refused, match="Did you mean Guard 10"):
        match("Guard 1", ["Guard 10"], "character")
