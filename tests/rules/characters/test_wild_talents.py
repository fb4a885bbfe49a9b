import pytest

from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet

PLAYER, THREAD = 12, 900


def gifted(**fields):
    sheet = Sheet("Ada", aspects={"other": ["Lucky", "Tall"]}, wild_talents=["Lucky"], powers={"Lucky": "Wins at dice"})
    return Character(0, sheet, **fields)


def test_a_power_is_read_with_its_aspect_but_an_npcs_only_by_the_gm():
    ada, npc = gifted(player=PLAYER), gifted(role="npc")
    assert [ada.power(aspect, EVERYONE) for aspect in ("Lucky", "Tall")] == ["Wins at dice", ""]
    assert [npc.power("Lucky", viewer) for viewer in (GM, EVERYONE)] == ["Wins at dice", ""]


@pytest.mark.parametrize("word", ["Lucky", "Wins at dice"])
def test_a_power_is_as_private_as_its_name_or_its_words(word):
    ada = gifted(player=PLAYER, private={word: [THREAD]})
    viewers = EVERYONE, Viewer.in_thread(THREAD), Viewer(frozenset([PLAYER]))
    assert [ada.power("Lucky", viewer) for viewer in viewers] == ["", "Wins at dice", "Wins at dice"]
