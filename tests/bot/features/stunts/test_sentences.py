"""The sentences that say what a stunt does."""

import pytest

from tests.support.worded import described


@pytest.mark.parametrize(
    ("effects", "facts"),
    [
        ("deals 2 stress with Weapons when defending for spin", ["2", "Weapons", "defend", "3", "spin"]),
        ("+2 Art when singing; 1 fate point; twice per scene", ["+2", "Art", "singing", "1 fate", "twice per scene"]),
        ("+1 Fists against minions when attacking and surprised", ["+1", "Fists", "minions", "attack", "surprised"]),
        ("Crafts-1 instead of Burglary; requires Cabin Boy", ["Crafts-1", "Burglary", "Cabin Boy"]),
        ("acts next for 1 fate point", ["/stunt", "1 fate point"]),
        ("can dive", ["dive"]),
    ],
)
def test_every_name_and_number_is_kept(effects, facts):
    assert [each for each in facts if each not in described(effects)] == []


@pytest.mark.parametrize(
    ("effects", "how"),
    [
        ("+2 Art when singing", ["tap"]),
        ("+1 Resolve against Deciet", ["tap"]),
        ("+1 Resolve against Deceit", ["automatic"]),
        ("+1 Health box", []),
    ],
)
def test_it_says_whether_the_player_must_tap(effects, how):
    assert [each for each in ("tap", "automatic") if each in described(effects).lower()] == how
