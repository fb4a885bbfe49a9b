"""An undo takes back what is still to be sent, and what arrived unconfirmed."""

import pytest

from tests.support.outages import Watch, back, killed, typed
from tests.support.pictures import picture


async def test_a_handout_is_shown_late_with_its_picture_unless_it_was_undone(table, weather):
    await table.allow_pictures()
    for title in ("Map", "Letter"):
        await table.gm.does("note add", title=title, text=f"All of the {title}.", picture=("map.png", picture(1)))
    watch = Watch(table)
    weather.fail()
    for title in ("Map", "Letter"):
        await typed(table.gm, "note reveal", title=title)
    weather.clear()
    await table.gm.does("undo")
    await back(table, weather, restart=True)
    (handout,) = [each for each in watch.new if "All of the" in each.text]
    assert ("Map" in handout.text, len(handout.handle.attachments)) == (True, 1)


@pytest.mark.parametrize("how", ["503", "lost"])
@pytest.mark.parametrize("undone_in_the_outage", [False, True])
async def test_a_reveal_that_is_undone_before_it_was_shown_stays_a_secret(table, weather, how, undone_in_the_outage):
    await table.gm.does("note add", title="Traitor", text="It is Mira.")
    watch = Watch(table)
    weather.fail(how, on="POST /channels/*", times=1, then="503")
    await typed(table.gm, "note reveal", title="Traitor")
    if undone_in_the_outage:
        await typed(table.gm, "undo")
    else:
        weather.clear()
        assert "Undone" in (await table.gm.does("undo")).text
    await back(table, weather)
    assert [each.text for each in watch.new] == []


@pytest.mark.parametrize("arrives", [1, 2])
async def test_a_handout_by_direct_message_that_arrived_unconfirmed_is_taken_down_by_its_undo(table, weather, arrives):
    await table.gm.does("note add", title="Traitor", text="It is Mira.")
    posts = iter([None] * (arrives - 1) + ["lost"])
    weather.fault = lambda method, path: next(posts, "503") if path.endswith("/messages") else None
    await typed(table.gm, "note reveal", title="Traitor", to="Bran")
    assert len(table.direct(table.bran)) == arrives
    weather.clear()
    await table.gm.does("undo")
    await back(table, weather)
    assert table.direct(table.bran) == []


async def test_a_handout_outlasts_the_scene_that_it_was_handed_in_and_its_undo_a_move(table, weather):
    thread = await table.thread()
    await table.gm.does("note add", title="Letter", text="Ring once.")
    await table.gm.does("scene start", channel=thread, name="Belfry", with_="Bran")
    entry = await table.version()
    weather.fail()
    await typed(table.gm, "note reveal", thread, title="Letter", to="Bran")
    weather.clear()
    await table.gm.does("scene end", channel=thread)
    await back(table, weather)
    assert "Ring once." in table.direct(table.bran)[-1].text
    table.channel = table.guild.create_text_channel("new")
    await table.gm("campaign move", name="Reef")
    for number in (entry + 1, entry):
        await table.gm.does("undo", entry=str(number))
    assert table.direct(table.bran) == []


async def test_a_late_edit_does_not_bring_back_an_outcome_that_was_undone(table, weather):
    card = await table.gm("compel", character="Bran", aspect="Stubborn")
    weather.fail(on="PATCH *")
    await table.bran.does("accept")
    weather.clear()
    await table.gm.does("undo")
    await table.bran.does("refuse")
    await table.gm.does("scene end")
    await back(table, weather)
    assert "refused" in card.text


async def test_an_undo_of_what_a_card_did_show_is_told_and_calls_again(table, weather):
    await table.gm("attack", target="Bran", modifier=2)
    weather.fail(on="POST *")
    await typed(table.bran, "accept")
    weather.clear()
    undone = await table.gm.does("undo")
    assert ("Undone" in undone.news, undone.pinged) == (True, [table.bran.id])


async def test_a_reveal_that_a_crash_kept_back_stays_a_secret_when_it_is_undone(table, weather, monkeypatch):
    await table.gm.does("note add", title="Traitor", text="It is Mira.")
    watch = Watch(table)
    with monkeypatch.context() as dying:
        killed(dying)
        await typed(table.gm, "note reveal", title="Traitor")
    await table.restart()
    assert "never confirmed" in (await table.gm.does("undo")).text
    await back(table, weather)
    assert watch.new == []
