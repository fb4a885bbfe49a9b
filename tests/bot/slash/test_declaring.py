"""How a command's options are described."""

from typing import Annotated

import pytest

from sidespeak.slash.declaring import _DESCRIPTIONS, slash
from sidespeak.slash.options import Who
from sidespeak.ui.panel import Panel


@slash("greet")
def greet(lookup, character: Annotated[Who, "Whom to greet"], share: bool = False) -> Panel:
    """Say hello."""


def test_an_options_annotation_describes_it():
    assert greet.get_parameter("character").description == "Whom to greet"


def test_a_described_option_keeps_its_autocomplete():
    assert greet.get_parameter("character").autocomplete


def test_a_common_option_has_a_default_description():
    assert greet.get_parameter("share").description == _DESCRIPTIONS["share"]


def test_an_option_with_no_description_is_an_error():
    def wave(lookup, hand: str) -> Panel:
        """Wave."""

    with pytest.raises(TypeError, match="Describe the option hand of /wave"):
        slash("wave")(wave)
