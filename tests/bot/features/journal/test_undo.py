import pytest

from sidespeak_rules.moves.campaign.undoing import NothingToUndo
from tests.support.worded import worded


async def test_the_gm_undoes_a_fight_step_by_step(table):
    states = []
    for seat, command, options in [
        (table.gm, "conflict start", {}),
        (table.mira, "cast", {"target": "Bran", "skill": "Weapons"}),
        (table.mira, "accept", {}),
        (table.bran, "attack", {"target": "Ogre"}),
        (table.bran, "invoke", {"aspect": "stubborn"}),
        (table.gm, "consequence", {"mild": "Nicked"}),
        (table.gm, "award-advance", {}),
        (table.gm, "scene end", {}),
    ]:
        states.append(await table.state())
        await seat.does(command, **options)
    await table.restart()
    for state in reversed(states):
        assert "Undone" in (await table.gm("undo")).news
        assert await table.state() == state


async def test_an_undone_settlement_reopens_its_card_and_an_undone_attack_loses_its_buttons(table):
    card = await table.gm("attack", target="Bran", modifier=2)
    await table.bran.press(card, "Mark box 2")
    await table.bran.does("undo")
    assert card.buttons[0] == "Mark box 2"
    await table.gm.does("undo")
    assert card.text == "-# This was undone."
    assert not card.buttons


async def test_a_button_from_an_undone_branch_is_stale(table):
    await table.gm("attack", target="Bran", modifier=2)
    copy = await table.bran("consequence")
    await table.gm.does("invoke", aspect="Hates Bells")
    await table.gm.does("undo")
    stale = await table.bran.press(copy, "Mark box 2")
    assert stale.refusal
    await table.bran.press(stale.posted[1], "Mark box 2")
    assert (await table.sheet("Bran")).marks("Health") == [2]


async def test_a_player_undoes_only_their_own_last_action_and_never_dice(table):
    assert "no action to undo" in await table.bran.is_refused("undo")
    await table.bran.does("roll")
    assert "rolled dice" in await table.bran.is_refused("undo")
    await table.bran.does("invoke", aspect="stubborn")
    await table.mira.does("prepare", piece="Song")
    latest = str(await table.version() - 1)
    assert "only your own" in await table.bran.is_refused("undo", entry=latest)
    await table.bran.does("undo")
    assert (await table.sheet("Bran")).fate_points == 10
    await table.bran.does("invoke", aspect="stubborn", effect="reroll")
    assert "rolled dice" in await table.bran.is_refused("undo")


async def test_an_earlier_entry_is_undone_unless_something_later_depends_on_it(table):
    award = str(await table.version())
    await table.gm.does("award-advance", character="Mira")
    added = str(await table.version())
    await table.gm.does("npc add", name="Wolf")
    await table.bran.does("attack", target="Wolf")
    assert "depends on it" in await table.gm.is_refused("undo", entry=added)
    await table.gm.does("undo", entry=award)
    assert (await table.sheet("Mira")).advances == 0
    (refused,) = await worded(NothingToUndo, table.gm.is_refused("undo", entry=award))
    assert refused.entry == int(award)
    assert "(Undone.)" in (await table.bran("log")).text


async def test_undo_never_makes_two_characters_of_one_name(table):
    removal = str(await table.version())
    await table.gm.does("npc remove", name="Ogre")
    await table.gm.does("npc add", name="Ogre")
    assert "same name" in await table.gm.is_refused("undo", entry=removal)


async def test_undo_passes_over_somebodys_draft(table):
    await table.gm.does("award-advance")
    await table.stranger.fill(await table.stranger("character create"), name="Pell")
    await table.gm.does("undo")
    assert (await table.sheet("Bran")).advances == 0
    assert "Pell" in (await table.stranger("character create")).text


async def test_undo_brings_other_cards_and_the_board_up_to_date(table):
    await table.gm.does("scene start", name="Docks")
    card = await table.gm("attack", target="Bran", modifier=2)
    await table.gm.does("character set", character="Bran", health="2")
    await table.gm.does("npc add", name="Wolf")
    await table.gm.press(await table.gm("scene end"), "End it anyway")
    await table.gm.does("undo")
    assert ("Wolf" in table.board().text, card.buttons[0]) == (True, "Mark box 3")
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert ("Wolf" in table.board().text, card.buttons[0]) == (False, "Mark box 2")


async def test_an_old_gm_cannot_undo_the_handover(table):
    card = await table.bran("attack", target="Ogre", modifier=1)
    await table.gm.does("campaign gm", gm=table.mira)
    assert f"<@{table.mira.id}>, " in card.text
    assert "only the GM" in await table.gm.is_refused("undo")


async def test_an_undo_tells_whoever_has_the_turn_again(table):
    await table.gm.does("conflict start")
    await table.gm.does("conflict next")
    assert (await table.gm("undo")).pinged == [table.bran.id]


@pytest.mark.parametrize("to", [{}, {"to": "Bran; Mira"}])
async def test_undoing_a_reveal_takes_its_words_down(table, to):
    def copies():
        shown = [*table.messages(), *table.direct(table.bran), *table.direct(table.mira)]
        return sum("The butler" in each.text for each in shown)

    await table.gm.does("note add", title="Plot", text="The butler did it.")
    await table.gm.does("note reveal", title="Plot", **to)
    assert copies() == (2 if to else 1)
    await table.restart()
    await table.gm.does("undo")
    assert copies() == 0


async def test_the_undo_of_a_scene_opened_by_mistake_does_not_give_it_away_again(table):
    await table.gm.does("scene start", name="The Quay")
    await table.gm.does("npc add", name="Sexton", offstage=True)
    await table.gm.does("scene prepare", name="The Belfry", aspects="Ringing Dark", cast="Sexton", text="It tolls.")
    await table.gm.does("scene start", name="The Belfry")
    assert "Undone: The Quay ends. A scene was started." in (await table.gm.does("undo")).news
    assert "The Belfry" in (await table.gm("log")).text
    shown = "\n".join(each.text for each in [*table.messages(), await table.bran("log")])
    assert not [secret for secret in ("Belfry", "Ringing Dark", "Sexton", "It tolls") if secret in shown]
