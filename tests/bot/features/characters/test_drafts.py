"""Nothing that a player has written is dropped, and only a character's owner changes its sheet."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.approval import TooManyDrafts
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from tests.support.builder import bran, change, send
from tests.support.worded import worded


async def gear(table, name="Bran"):
    return [item.name for item in (await table.sheet(name)).sheet.gear]


async def test_a_second_edit_goes_on_from_the_one_that_waits(table):
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Gear", gear="Spyglass")
    first = await send(table.bran, panel)
    panel = await table.bran("character edit")
    assert "Spyglass" in panel.text
    assert "Approve" in first.buttons, "it waits until the new one is sent"
    await change(table.bran, panel, "Name", homeland="The Keys")
    second = await send(table.bran, panel)
    assert not first.buttons

    await table.gm.press(second, "Approve")

    assert (await gear(table), (await table.sheet("Bran")).sheet.homeland) == (["Sword", "Spyglass"], "The Keys")


async def test_a_draft_goes_on_when_the_sheet_under_it_is_approved(table):
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Gear", gear="Spyglass")
    first = await send(table.bran, panel)
    panel = await table.bran("character edit")
    await table.gm.press(first, "Approve")
    await change(table.bran, panel, "Gear", gear="Lantern")
    await table.gm.press(await send(table.bran, panel), "Approve")
    assert await gear(table) == ["Sword", "Lantern"]


async def test_a_second_import_waits_beside_the_first(table):
    first = (await table.bran("character import", file=bran(homeland="The Keys"))).public[0]
    again = await table.bran("character import", file=bran(gear=["Sword", "Spyglass"]))
    assert f"on card {first.number}" in again.text
    assert "already waiting" in await table.bran.is_refused("character import", file=bran(homeland="The Keys"))
    for card in (first, again.public[0]):
        await table.gm.press(card, "Approve")
    assert (await gear(table), (await table.sheet("Bran")).sheet.homeland) == (["Sword", "Spyglass"], "The Keys")


async def test_a_second_file_for_a_new_character_becomes_a_change_once_the_first_is_approved(table):
    files = [("p.yaml", b"name: Pell"), ("p.yaml", b"name: Pell\ngear: [Dagger]")]
    first, second = [(await table.stranger("character import", file=file)).public[0] for file in files]
    await table.gm.press(first, "Approve")
    assert "A change to Pell" in second.text
    await table.gm.press(second, "Approve")
    assert await gear(table, "Pell") == ["Dagger"]


@pytest.mark.parametrize("approved_meanwhile", [False, True])
async def test_create_opens_the_new_sheet_that_waits(table, approved_meanwhile):
    player = table.stranger
    first = await send(player, await player.fill(await player("character create"), name="Pell", homeland="Far Away"))
    panel = await player("character create")
    assert panel.buttons == ["Change Pell", "Make another character"]
    await player.press(panel, "Change Pell")
    if approved_meanwhile:
        await table.gm.press(first, "Approve")
    await change(player, panel, "Gear", gear="Lantern")
    await table.gm.press(await send(player, panel), "Approve")
    assert (await gear(table, "Pell"), (await table.sheet("Pell")).sheet.homeland) == (["Lantern"], "Far Away")


async def test_another_character_leaves_the_first_waiting(table):
    player = table.stranger
    first = await send(player, await player.fill(await player("character create"), name="Pell"))
    form = await player.press(await player("character create"), "Make another")
    await send(player, await player.fill(form, name="Nim"))
    assert "Approve" in first.buttons


async def test_a_draft_outlives_gifts_and_advances(table):
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Gear", catalog=["Dagger"], gear="Spyglass")
    await change(table.bran, panel, "Skills", average="Might, Guns, Sailing")
    await table.gm.does("character give", character="Bran", item="Harpoon")
    await table.gm.does("character set", character="Bran", skills="Art 1", exception=True)
    card = await send(table.bran, panel)
    await table.gm.does("character give", character="Bran", item="Rope")

    await table.gm.press(card, "Approve")

    assert sorted(await gear(table)) == ["Dagger", "Harpoon", "Rope", "Spyglass"]
    sheet = (await table.sheet("Bran")).sheet
    assert (sheet.rank("Art"), sheet.rank("Sailing")) == (1, 1)


async def test_a_change_that_clashes_while_it_waits_can_be_sent_back_and_sent_again(table):
    card = (await table.bran("character import", file=bran(homeland="The Keys"))).public[0]
    await table.gm.does("character set", character="Bran", homeland="The Reef")
    assert ("homeland changed after this was sent" in card.text, card.buttons) == (True, ["Send back"])
    assert "homeland changed after this was sent" in await table.gm.is_refused("character approve", character="Bran")
    await table.gm.does("character reject", character="Bran")
    again = await send(table.bran, await table.bran("character edit"))
    assert "The Reef → The Keys" in again.text
    assert "Approve" in again.buttons


async def test_a_sheet_that_is_sent_back_keeps_its_companions(table):
    await table.stranger.does("character import", file=("p.yaml", b"name: Pell\ncompanions: [{name: Pip}]"))
    await table.gm.does("character reject", character="Pell")
    panel = await table.stranger("character create")
    assert "Pip" in panel.text
    await table.gm.press(await send(table.stranger, panel), "Approve")
    assert (await table.sheet("Pip")).leader == (await table.sheet("Pell")).id


async def test_a_gms_older_draft_or_file_changes_only_what_it_says(table):
    panel = await table.gm("character edit", character="Bran")
    await change(table.gm, panel, "Gear", gear="Spyglass")
    waiting = (await table.gm("character import", file=bran(languages=["Cant"], state={"health": [1]}))).public[0]
    await table.gm.does("character set", character="Bran", player=table.stranger, fate_points=3, advances=1)
    await table.gm.does("advance", skill="Art", as_="Bran")

    await table.gm.press(panel, "Finish")
    await table.gm.press(waiting, "Approve with")

    after = await table.sheet("Bran")
    assert (after.player, after.fate_points, after.marks("Health")) == (table.stranger.id, 3, [1])
    assert (after.sheet.raised_to, after.sheet.languages, await gear(table)) == ([1], ["Cant"], ["Sword", "Spyglass"])


async def test_the_gms_file_hands_a_character_to_the_player_that_it_names(table):
    await table.gm.does("character import", file=bran(), player=table.stranger)
    assert (await table.sheet("Bran")).player == table.stranger.id


async def test_retiring_keeps_a_draft_and_a_waiting_change_for_a_return(table):
    await table.bran.does("character import", file=bran(homeland="The Keys"))
    await table.bran.does("character retire")
    await table.gm.does("character set", character="Bran", player=table.bran)
    assert "The Keys" in (await table.bran("character edit")).text


async def test_nobody_fills_the_campaign_with_drafts_and_the_gm_can_discard_any(table, monkeypatch):
    for at in range(10):
        await table.stranger.does("character import", file=("p.yaml", f"name: Pell {at}".encode()))
        await table.gm.does("character reject", character=f"Pell {at}")
    assert "/character drafts" in await table.stranger.is_refused("character import", file=("p.yaml", b"name: Nim"))
    monkeypatch.setattr(limits, "DRAFTS", 10)
    (full,) = await worded(TooManyDrafts, table.bran.is_refused("character edit"))
    assert not full.ones_own
    assert not (await table.bran("character drafts")).menus

    listing = await table.gm("character drafts")
    await table.gm.pick(listing, "Discard one", "Pell 3")
    await table.gm.press(listing, "Discard it")

    assert "9 drafts" in listing.text
    assert "discarded the draft “Pell 3”" in table.direct(table.stranger)[-1].text
    await table.gm.does("undo")
    assert "Pell 3" in (await table.stranger.pick(await table.stranger("character drafts"), "Open", "Pell 3")).text


async def test_with_several_cards_for_one_name_the_gm_says_which(table):
    await table.gm.does("award-advance", amount=2)
    art, crafts = [(await table.bran("advance", skill=skill)).public[0] for skill in ("Art", "Crafts")]
    assert f"<@{table.bran.id}>" in art.text
    for command in ("character reject", "character approve"):
        assert "2 cards" in await table.gm.is_refused(command, character="Bran")
    _, second = await table.gm.suggestions("character reject", "character")
    assert "Crafts" in second["name"]
    await table.gm.does("character reject", character=second["value"])
    assert (bool(art.buttons), bool(crafts.buttons)) == (True, False)


async def test_a_stand_in_plays_but_leaves_the_sheet_alone(table):
    await table.gm.does("award-advance", amount=5)
    await table.bran.does("character lend", player=table.stranger)
    for command, options in [
        ("advance", {"skill": "Art"}),
        ("advance", {"as_": "Bran"}),
        ("character edit", {}),
        ("character import", {"file": bran(gear=[])}),
        ("character lend", {"player": table.mira}),
    ]:
        assert "only lent to you" in await table.stranger.is_refused(command, **options)
    assert not await table.stranger.suggestions("character edit", "character")
    await table.stranger.does("attack", target="Ogre")
    await table.bran.does("advance", skill="Art")


async def test_a_player_with_a_lent_character_still_edits_their_own(table):
    await table.bran.does("character lend", player=table.mira)
    assert "Mira has 0 Advances" in (await table.mira("advance")).text
    await table.mira.does("character switch", character="Bran")
    assert "Mira has 0 Advances" in (await table.mira("advance", as_="Mira")).text
    assert "### 📜 Mira" in (await table.mira.pick(await table.mira("character edit"), "Who", "Mira")).text


async def test_what_a_former_owner_began_cannot_be_finished(table):
    waiting = (await table.bran("character import", file=bran(homeland="The Keys"))).public[0]
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Name", name="Mud")
    await table.gm.does("character set", character="Bran", player=table.stranger)
    assert "own player" in (await table.bran.press(panel, "Send to the GM")).text
    assert "own player" in await table.gm.is_refused("character approve", character=waiting.number)
    game = await table.game()
    assert (len(game.docs.every(Draft)), len(game.docs.every(ApprovalRequest))) == (1, 1)


@pytest.mark.parametrize(
    ("state", "history"),
    [
        ({"advances": 0}, [2, 3, -5]),
        ({"advances": 2, "advance-history": ["+2 First"]}, [2]),
        ({"advances": 4, "advance-history": ["+2 First"]}, [2, 2]),
    ],
)
async def test_the_advance_history_adds_up_after_an_old_file(table, state, history):
    await table.gm.does("award-advance", amount=2, reason="First")
    await table.gm.does("award-advance", amount=3)
    await table.gm.does("character import", file=bran(state=state))
    assert [line.amount for line in (await table.sheet("Bran")).ledger] == history
    await table.gm.does("character set", character="Bran", advances=9)
    assert sum(line.amount for line in (await table.sheet("Bran")).ledger) == 9


async def test_the_forms_of_a_reopened_draft_show_what_has_happened_since(table):
    await change(table.bran, await table.bran("character edit"), "Name", homeland="The Keys")
    await table.gm.does("character give", character="Bran", item="Spyglass")
    form = await table.bran.press(await table.bran("character edit"), "Gear")
    assert form.fields["gear"]["value"] == "Spyglass"


async def test_each_opening_of_a_form_has_its_own_id(table):
    first, second = [await table.stranger("character create") for _ in range(2)]
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    assert "Pell" in (await table.stranger.fill(second, name="Pell")).text
