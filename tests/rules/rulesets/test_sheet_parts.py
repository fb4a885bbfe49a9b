from dataclasses import replace

import pytest

from sidespeak_rules.rulesets import ISLANDS, SOTC, sheet_parts


def test_the_islands_lack_only_a_companions_scope():
    assert sheet_parts.lacking(ISLANDS) == {"scope"}


@pytest.mark.parametrize(
    ("change", "parts"),
    [
        ({"features": ("advances",)}, {"advances"}),
        ({"features": ("gear-dice",)}, {"dice"}),
        ({"features": ("magic",)}, {"talents", "pieces"}),
        ({"features": ("toys",)}, {"talents", "toys"}),
        ({"features": ("wild-talents",)}, {"wild-talents"}),
        ({"free_languages": ISLANDS.free_languages}, {"people"}),
        ({"companions": "reloaded"}, {"companion-limits"}),
    ],
)
def test_each_switch_adds_its_own_parts_to_a_sheet(change, parts):
    assert sheet_parts.lacking(SOTC) - sheet_parts.lacking(replace(SOTC, **change)) == parts
