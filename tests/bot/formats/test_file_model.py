"""A field is all that a new key needs."""

# ruff: noqa: RUF012 (pydantic copies a default)
from typing import Annotated, Literal

import pytest
from pydantic import Field

from sidespeak.formats.file_model import Context, Model, Name, listed, named
from sidespeak.formats.typed.plain_data import Reader
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.sheet import Frame


class Counter(Model):
    shorthand = "boxes"

    boxes: int = Field(1, ge=1, le=9)
    hidden: bool = False


class Keys(Model):
    title: str = Field("", min_length=1, max_length=5)
    turn_order: Literal["initiative", "elective"] = "initiative"
    boxes: int = Field(1, gt=0)
    heroes: Annotated[list[Name], listed(3)] = []
    counters: Annotated[dict[Name, Counter], named(2)] = {}


def read(data):
    reader = Reader()
    return Keys.model_validate(data, context=Context(reader, ISLANDS)), reader.errors


def errors(data):
    return read(data)[1]


@pytest.mark.parametrize(
    ("data", "changes"),
    [
        ({"Turn Order": "Elect"}, {"turn_order": "elective"}),
        ({"TITLE": " A   b "}, {"title": "A b"}),
        ({"boxes": "+3"}, {"boxes": 3}),
        ({"heroes": "Ada, Bo"}, {"heroes": ["Ada", "Bo"]}),
        ({"title": ""}, {}),
    ],
)
def test_keys_and_values_are_read_as_people_type_them(data, changes):
    assert read(data)[0].changes == changes


def test_one_value_may_stand_for_a_whole_mapping():
    assert read({"counters": {"Doom": "4"}})[0].counters["Doom"].boxes == 4


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"titel": "A"}, "There is no key called “titel”. Did you mean title?"),
        ({"title": " "}, "title: The title is empty. Write a few words for it."),
        ({"title": "Belfry"}, "title: The title “Belfry” has 6 characters. Shorten it to 5."),
        ({"boxes": "0"}, "boxes: Input should be greater than 0."),
        ({"heroes": "A, B, C, D"}, "heroes: This list has 4 entries, and the limit is 3. Remove some."),
        ({"counters": {"Doom": "10"}}, "counters.Doom.boxes: The number must be from 1 to 9, not 10."),
        ({"counters": {"Doom": {"hidden": "maybe"}}}, "counters.Doom.hidden: “maybe” should be true or false."),
    ],
)
def test_an_error_names_its_place_and_its_cause(data, error):
    assert errors(data) == [error]


SPOILED = {"title": "Belfry", "boxes": "x", "heroes": ["Ada", ["Bo"], "Cy"]}


def test_every_error_is_reported():
    assert [error.partition(":")[0] for error in errors(SPOILED)] == ["title", "boxes", "heroes"]


def test_only_what_is_wrong_is_left_out():
    assert read(SPOILED)[0].changes == {"heroes": ["Ada", "Cy"]}


@pytest.mark.parametrize(("data", "boxes"), [({"boxes": "2", "title": "A"}, 2), ({"title": "A"}, 7), (SPOILED, 7)])
def test_only_what_is_given_is_applied(data, boxes):
    assert read(data)[0].applied_to(Frame(7, speed=1)) == Frame(boxes, speed=1)
