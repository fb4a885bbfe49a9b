"""The pages of /help teach the campaign's own game."""

import pytest

from sidespeak.features.help.list_of_pages import PAGES
from sidespeak_rules.maths import minions
from sidespeak_rules.rulesets import ISLANDS
from tests.support.files import DUST, rules_file
from tests.support.plays import offered, start
from tests.support.rulesets import ONLY_IN_THE_ISLANDS


@pytest.mark.parametrize(
    ("topic", "says"),
    [
        ("Skills", "Sailing Handling a boat"),
        ("fight", "/attack"),
        ("spell", "/cast"),
        ("Magic", "It can't make something from nothing"),
        ("gear", "Flintlock Rifle 2 dice, Guns, range 3"),
        ("rapier", "Rapier 1 die"),
        ("wild", "side effect"),
        ("languages", "Everyone speaks Sidespeak"),
        ("ranks", "Fair or Good at their trade"),
        ("Endurance", "It adds a Health box at Average, Good and Superb."),
        ("intim", "It attacks Composure, and is met by Resolve."),
        ("cast", "Cast a spell"),
        ("heal", "/recover"),
        ("companion", "attached companion"),
        ("shoot", "Shooting pistols"),
    ],
)
async def test_help_teaches_the_islands_even_with_no_campaign(server, topic, says):
    assert says in (await server.bran("help", topic=topic)).text


async def test_help_suggests_a_page_for_another_word(server):
    sotc = await start(server, game="sotc")
    assert await offered(sotc.bran, "help", "topic", "fight") == ["Conflicts"]
    assert await offered(sotc.bran, "help", "topic", "spell") == []
    for topic in ("spell", "/cast"):
        assert "Spirit of the Century has no magic" in (await sotc.bran("help", topic=topic)).text


@pytest.mark.parametrize("game", ["sotc", "dust"])
async def test_every_page_of_help_speaks_of_this_game_alone(server, game):
    await start(server, game="sotc")
    foreign = ONLY_IN_THE_ISLANDS[:-2]
    if game == "dust":
        await server.gm.does("campaign ruleset", file=rules_file(DUST))
        foreign = (*ISLANDS.skills, *ISLANDS.tracks)
    pages = [(await server.bran("help", topic=topic)).all_text for topic in PAGES]
    pages.append((await server.bran("help")).text)
    assert [word for word in foreign if word in "".join(pages)] == []


async def test_the_start_of_a_pages_name_means_the_page_and_not_a_command_like_it(server):
    assert "Hazards and falls" in (await server.bran("help", topic="Hazards")).text.splitlines()[0]


@pytest.mark.parametrize(
    ("topic", "says"),
    [
        ("minions", "+1 for two or three, +2 from four, +3 from seven, +4 from ten."),
        ("minions", "each of two stunts"),
        ("blocking", "falls 3 or 4 short of your block, a fate point buys a counterattack.\nAt 5 or more short"),
        ("fight", "for +2 on every defence"),
        ("fight", "wins by 3"),
        ("fragile", "under 3 shifts"),
        ("fp", "for +2 or a reroll"),
        ("spell", "a place is Fair."),
        ("how long", "a miss by up to 4"),
    ],
)
async def test_help_gives_the_numbers_of_the_rules(server, topic, says):
    assert says in (await server.bran("help", topic=topic)).text


async def test_help_follows_a_change_to_the_bonus_for_a_group(server, monkeypatch):
    monkeypatch.setattr(minions, "group_bonus", lambda size: size // 3)
    assert "+1 for three, four or five, +2 from six, +3 from nine." in (await server.bran("help", topic="minions")).text
