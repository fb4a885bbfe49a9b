"""A hazard that was first met in a secret scene follows its victim out, and its name does not."""

import pytest

NAME = "Zyxa Venom"


@pytest.fixture
async def thread(table):
    """Bran has left a conflict in the channel for a secret scene, and has been poisoned there."""
    await table.gm.does("scene start", name="Yard")
    await table.gm.does("conflict start")
    thread = await table.thread(private=True, without=table.mira)
    await table.gm.does("scene start", name="Cellar", with_="Bran", channel=thread)
    await table.gm.does("hazard strike", on="Bran", stress=1, name=NAME, repeat=True, channel=thread)
    await table.bran.does("accept", channel=thread)
    return thread


@pytest.mark.parametrize("way_out", ["scene end", "scene enter"])
async def test_the_table_is_never_told_its_name(table, thread, way_out):
    await table.gm.does(way_out, **({"channel": thread} if way_out == "scene end" else {"character": "Bran"}))
    assert "Unknown Hazard" in table.board().text
    assert "Bran takes 1 stress from Unknown Hazard" in (await table.gm.does("conflict next", everyone=True)).news
    seen = [table.board().text, (await table.mira("status")).all_text]
    await table.allow_pictures()
    await table.gm("board")
    seen.append(table.board().handle.attachments[0].description)
    await table.gm.does("hazard end", name=NAME)
    seen += [(await table.mira("log")).all_text, *(message.text for message in table.messages())]
    assert [text for text in seen if "Zyxa" in text] == []


async def test_the_gm_still_sees_its_name(table, thread):
    await table.gm.does("scene end", channel=thread)
    assert NAME in (await table.gm.press(table.board(), "Text board")).text


async def test_striking_with_its_name_in_the_open_makes_it_known(table, thread):
    await table.gm.does("scene end", channel=thread)
    await table.gm.does("hazard strike", on="Mira", stress=1, name=NAME, repeat=True)
    assert NAME in table.board().text


async def test_one_that_was_met_in_the_open_keeps_its_name_through_a_secret_scene(table, thread):
    await table.gm.does("hazard strike", on="Ogre", stress=1, name="Nettles", repeat=True)
    await table.gm.does("scene enter", character="Ogre", channel=thread)
    await table.gm.does("scene enter", character="Ogre")
    assert "Nettles" in table.board().text
