from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st
from sidespeak_rules.errors import Refused
from sidespeak_rules.mechanics import people
from sidespeak_rules.tags import FreeTag, one_from_each

from sidespeak_rules.game import Game
from sidespeak_rules.moves import answering, approval, invoking, maneuvering, npcs, rolling

GM = 1
# Each character's player, as the house rule counts them, and whether they are of the party.
CAST = {
    "Anne": (2, True),
    "Anne's Other": (2, True),
    "Brian": (3, True),
    "Gm's Own": (GM, True),
    "Friend": ("Friend", True),
    "Ogre": ("Ogre", False),
    "Wolf": ("Wolf", False),
}


def make(game, move, *args, **kwargs):
    game.number += 1
    move(game, *args, **kwargs)


@given(
    st.lists(st.tuples(st.sampled_from(list(CAST)), st.booleans()), min_size=1, max_size=8),
    st.sampled_from(list(CAST)),
    st.randoms(),
)
def test_any_number_of_free_tags_but_one_from_each_player(placed, roller, chance):
    game = Game.new("Tags", GM)
    for name, (player, party) in CAST.items():
        if isinstance(player, int):
            make(game, approval.import_record, {"name": name}, player=player)
        else:
            make(game, npcs.add, name, side="party" if party else "opposition")
    for at, (maker, keep) in enumerate(placed):
        make(game, maneuvering.maneuver, f"Aspect {at}", "Art", keep=keep, as_=maker)
        make(game, answering.accept, as_=maker)
    make(game, rolling.roll, as_=roller)

    given_by = []
    for at, (maker, keep) in chance.sample(list(enumerate(placed)), len(placed)):
        usable = maker == roller or (CAST[maker][1] == CAST[roller][1] and not keep)
        free, attempt = usable and CAST[maker][0] not in given_by, deepcopy(game)
        try:
            make(attempt, invoking.invoke, f"Aspect {at}", as_=roller)
        except Refused:
            assert not free
        else:
            assert free
            game = attempt
            given_by.append(CAST[maker][0])

    contest, side = invoking.own_roll(game, None, roller)
    assert (contest.actor, side.total, people.find(game, roller).fate_points) == (side, 2 * len(given_by), 10)


def test_free_tags_are_shared_out_so_that_the_most_aspects_get_one():
    anne, brian = FreeTag("Smoke", 1, "anne"), FreeTag("Smoke", 2, "brian")
    prone, blind = FreeTag("Prone", 1, "anne"), FreeTag("Blind", 1, "anne")
    assert one_from_each({"smoke": [anne, brian], "prone": [prone], "blind": [blind]}) == {
        "smoke": brian,
        "prone": prone,
    }
