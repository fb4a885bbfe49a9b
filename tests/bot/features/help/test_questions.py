"""A question in everyday words finds the page that answers it."""

import pytest

from sidespeak.features.help import questions
from sidespeak_rules.rulesets import ISLANDS, SOTC
from tests.support.plays import offered

ASKED = {
    "Fate in one minute": [
        "how do I play",
        "what can I do",
        "I'm new",
        "what is fate?",
        "never played before",
        "basics",
    ],
    "Dice": ["dise", "how do I roll", "what are shifts", "what do the plus and minus mean", "did I succeed?"],
    "Ladder": ["what does Superb mean", "is fair better than average"],
    "Skills": ["what skills are there", "which skill do I use"],
    "Fate points and aspects": [
        "aspect",
        "what is an aspect?",
        "aspcets",
        "can I reroll",
        "how do I spend a fate point",
    ],
    "Compels": ["how do I get more fate points", "what is a compel", "I ran out of fate points"],
    "Free tags": ["how do I help a friend", "create an advantage", "what is a free tag"],
    "Conflicts": ["whose turn is it", "how do I start a fight", "combat", "who goes first"],
    "Attacks and defence": ["how do I attack", "how do I hit someone", "can I dodge", "what is spin"],
    "Zones and moving": ["how do I move", "what's a zone", "he is out of range"],
    "Stress and consequences": ["I got hit, what now", "hit points", "can I die", "how do I surrender", "consequenses"],
    "Healing": [
        "how do I heal",
        "heel",
        "hael",
        "how do I heel my character?",
        "how do I heal my character",
        "how do I get rid of a consequence",
        "when does stress go away",
        "first aid",
    ],
    "Blocks": ["how do I protect my friend"],
    "Making a character": ["how do I make a character", "how many skills do I get", "change my character"],
    "Stunts": ["what is a stunt", "special abilities"],
    "Advancement": ["how do I level up", "give xp", "raise a skill"],
    "Buying and inventing": ["how do I buy a sword", "how much money do I have"],
    "Minions and companions": ["minons", "how do I add a group of thugs", "can I have a pet"],
    "NPCs": ["how do I add an enemy", "make a monster", "how do I roll for an npc"],
    "Asking for rolls": ["how do I ask everyone to roll", "what difficulty should I set"],
    "Scenes and preparation": ["how do I prepare a scene", "split the party", "import an adventure"],
    "Running a game": ["how do I start a session", "first time as gm", "how do I set up the bot"],
    "Hazards and falls": ["the room is on fire", "traps", "someone falls off a roof"],
    "Counters and clocks": ["how do I add a clock", "countdown"],
    "Chases": ["car chase"],
    "Notes and the recap": ["show the players a map", "what happened last time"],
    "Fixing a mistake": ["I made a mistake", "how do I undo", "oops wrong button"],
    "Play by post": ["we are in different time zones", "pbp"],
    "Deceit": ["how do I lie to the guard"],
    "Stealth": ["how do I sneak", "how to roll stealth", "hiding"],
    "Burglary": ["pick a lock"],
}


@pytest.mark.parametrize("rules", [ISLANDS, SOTC], ids=lambda rules: rules.based_on)
def test_each_question_finds_its_page(rules):
    found = {asked: (questions.answers(asked, rules)[:1], [page]) for page, each in ASKED.items() for asked in each}
    assert {asked: got for asked, (got, wanted) in found.items() if got != wanted} == {}


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ("how do I heal", "Healing"),
        ("heel", "Healing"),
        ("aspect", "Fate points and aspects"),
        ("minons", "Minions and companions"),
    ],
)
async def test_a_question_is_answered_while_it_is_typed_and_when_it_is_sent(server, asked, page):
    assert page in await offered(server.bran, "help", "topic", asked)
    assert (await server.bran("help", topic=asked)).text.startswith(f"### {page}")


@pytest.mark.parametrize("asked", ["xyzzy plugh", "???", "does this work"])
async def test_a_question_with_no_answer_is_repeated_above_the_menus(server, asked):
    shown = await server.bran("help", topic=asked)
    assert asked in shown.text
    assert shown.options("I want to")


async def test_a_question_that_names_a_command_has_a_button_for_it(server):
    page = await server.bran("help", topic="how do I end the scene")
    await server.bran.press(page, "/scene end")
    assert page.text.startswith("### /scene end")


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ("what is the 72%", "Reading the screen"),
        ("what is card 13", "Reading the screen"),
        ("what is hold", "Conflicts"),
        ("i dont understand", "Fate in one minute"),
        ("how to give my sword to friend", "Gear"),
        ("how by a potion", "Buying and inventing"),
    ],
)
def test_a_newcomers_question_finds_its_page(asked, page):
    assert questions.answers(asked, ISLANDS)[0] == page


async def test_running_away_offers_conceding_as_well_as_a_chase(server):
    page = await server.bran("help", topic="can i run away")
    assert page.text.startswith("### Chases")
    assert "/concede" in page.text
    await server.bran.press(page, "/concede")
    assert page.text.startswith("### /concede")
