"""A long game while requests to Discord fail at random. SIDESPEAK_ACTIONS sets how long."""

import os
import random
import re
from collections import Counter

import pytest

from sidespeak.messages.announcement import Announcement
from sidespeak.ui.layout import Layout
from sidespeak_rules.engine import waiting
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from tests.support.table import walk
from tests.support.weather import PAUSE, Weather

ACTIONS = int(os.environ.get("SIDESPEAK_ACTIONS", "80"))
BETWEEN_CHECKS = 10


def cards_on_show(table):
    found = [(re.search(r"· card (\d+)", part.text), part) for each in table.messages() for part in each.parts]
    return [(int(number[1]), part) for number, part in found if number]


async def act(table, chance, step):
    """Play on, by button where the card can be seen, whether or not any answer comes."""
    gm, seats = table.gm, {"Bran": table.bran, "Mira": table.mira}
    game, name = await table.game(), chance.choice(list(seats))
    waits = waiting.waits(game)
    table.dice("".join(chance.choices("+0-", k=12)))
    someone_is_out = any(one.out for one in game.docs.every(Character))
    if someone_is_out and not waits:
        seat, command, options = gm, "scene end", {}
    elif not game.scene.conflict and not someone_is_out:
        seat, command, options = gm, "conflict start", {}
    elif someone_is_out or chance.random() < 0.2 * len(waits):
        seat = next(each for each in (gm, *seats.values()) if each.id == waits[0].user)
        card = dict(cards_on_show(table)).get(waits[0].card.number)
        if card and card.buttons and card.buttons[0].startswith(("Mark", "Accept")):
            await seat.member.click(card.handle, label=card.buttons[0])
            return
        command, options = "accept", {"taken-out": True} if "hits" in (card.text if card else "hits") else {}
    else:
        seat, command, options = chance.choice(
            [
                (gm, "attack", {"target": name, "as": "Ogre", "modifier": chance.randint(-3, 0)}),
                (seats[name], "attack", {"target": "Ogre"}),
                (gm, "compel", {"character": name, "aspect": "Stubborn" if name == "Bran" else "Chorister"}),
                (seats[name], "roll", {"what": "Might"}),
                (gm, "scene aspect", {"name": f"Smoke {step % 9}"}),
                (gm, "conflict next", {}),
                (gm, "undo", {}) if step % 3 == 0 else (gm, "conflict next", {}),
            ]
        )
    await seat.member.slash(table.channel, command, **options)


async def everything_is_on_show(table, weather):
    """Return how many open cards were checked."""
    game, shown = await table.game(), cards_on_show(table)
    assert [number for number, times in Counter(number for number, _ in shown).items() if times > 1] == []
    waits, layout = waiting.waits(game), Layout(game.docs.store.stamp, discord_ids=table.bot.discord_ids)
    assert {number for number, part in shown if part.is_waiting} == {wait.card.number for wait in waits}
    for wait in waits:
        drawn = layout.card(Announcement(game).card(wait.card.id)).to_components()
        pressable = [
            [each.get("custom_id") for each in walk(one)] for one in (drawn, dict(shown)[wait.card.number].components)
        ]
        assert pressable[0] == pressable[1]
        made_by = await table.look(lambda now, at=wait.card.number: next(now.docs.store.entries(at, at)).user)
        calls = [each for each in weather.pinging if re.search(rf"card {wait.card.number}\b", each)]
        assert calls or made_by == wait.user, wait
    of_cards = [each for each in weather.pinging if "· card" in each]
    assert len(of_cards) == len(set(of_cards)), "no card pings twice"
    if game.scene.conflict:
        assert table.board().markdown == layout.classic(Announcement(game).board(MAIN_SCENE, pictured=False).panel)[0]
    assert not any(each.text == "…" for each in table.messages())
    return len(waits)


@pytest.mark.parametrize(("share", "pace"), [(0.2, "live"), (0.2, "post"), (0.6, "live"), (0.6, "post")])
async def test_every_open_card_and_call_ends_up_on_show_once(table, monkeypatch, share, pace):
    weather, chance, checked = Weather(monkeypatch), random.Random(f"{share} {pace}"), 0
    await table.gm("campaign pace", pace=pace)
    began = await table.version()
    for step in range(1, ACTIONS + 1):
        if step % BETWEEN_CHECKS == 1:
            weather.fail_at_random(share, chance.random())
        await act(table, chance, step)
        if step % BETWEEN_CHECKS == 0:
            if share > 0.5 or step % (3 * BETWEEN_CHECKS) == 0:
                weather.clear()  # or start-up, which is not what is tested, would fail too
            if step % (3 * BETWEEN_CHECKS) == 0:
                await table.restart()
            while await table.bot.message_index.waiting_outboxes():
                await table.env.advance_time(PAUSE)
            checked += await everything_is_on_show(table, weather)
    print(f"{await table.version() - began} saved, {checked} open cards checked, requests: {dict(weather.counted)}")
    assert await table.version() - began > ACTIONS / 2
    assert checked >= ACTIONS / BETWEEN_CHECKS / 2
