import gzip
import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from sidespeak.files import campaign as campaign_file
from sidespeak_rules.errors import Refused
from sidespeak_rules.views import board, status

EXPORT = gzip.decompress((Path(__file__).parents[1] / "fixtures/format-1/campaign.json.gz").read_bytes())


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


PLACES = list(places({"documents": json.loads(EXPORT)["documents"]}))[1:]
VALUES = [None, True, 0, -1, 3, 2001, 10**9, 2**64, 1.5, "", "\0", "x" * 5000, [], [1], {}]


@given(st.sampled_from(PLACES), st.sampled_from(VALUES))
def test_an_export_with_any_one_value_changed_is_refused_or_can_be_shown(place, value):
    data = holder = json.loads(EXPORT)
    data["journal"] = []
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    try:
        game = campaign_file.read(gzip.compress(json.dumps(data).encode(), 1)).game(0)
    except Refused:
        return
    game.user = game.campaign.gm
    assert status.status(game).title
    assert board.board(game, game.viewer).title
