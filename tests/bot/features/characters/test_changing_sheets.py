"""A change reaches the character that was meant, the GM sees all of it, and nothing else changes with it."""

import pytest
import yaml

from sidespeak_rules.state.approval_request import Draft
from tests.support.builder import bran, change, send
from tests.support.worded import described

STUNT = "Cockpit Surgeon"


async def take(seat):
    return await seat.pick(await seat("library", search=STUNT), "Put one on my sheet", STUNT)


async def stunts_in_drafts(table):
    drafts = (await table.game()).docs.every(Draft)
    return [one.character for one in drafts if STUNT in f"{one.typed} {one.base.stunts}"]


async def test_a_companion_that_was_sent_back_does_not_return_with_the_next_change(table):
    await table.bran.does("character companion", name="Pip", skills="Stealth")
    sent_back = await table.gm.does("character reject", character="Bran")
    assert "/character companion" in sent_back.all_text
    await table.bran.does("character companion", name="Pip", skills="Alertness")
    await table.gm.does("character approve", character="Bran")
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Name", homeland="The Keys")

    await table.gm.press(await send(table.bran, panel), "Approve")

    assert (await table.sheet("Pip")).sheet.skills == {"Alertness": 1}


async def test_the_card_of_a_companion_that_was_sent_back_still_shows_what_was_typed(table):
    card = (await table.bran("character companion", name="Pip", skills="Stealth")).public[0]
    await table.gm.does("character reject", character="Bran")
    assert "Stealth" in card.text


async def test_a_change_to_the_sheet_leaves_a_waiting_companion_on_its_own_card(table):
    companion = (await table.bran("character companion", name="Pip")).public[0]
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Name", homeland="The Keys")
    assert "Pip" not in (await send(table.bran, panel)).text
    assert "Approve" in companion.buttons


async def test_a_companion_that_is_edited_in_a_players_file_goes_to_the_gm(table):
    await table.bran.does("character companion", name="Pip", skills="Stealth")
    await table.gm.does("character approve", character="Bran")
    name, content = await (await table.bran("character export")).file()
    assert "nothing to change" in await table.bran.is_refused("character import", file=(name, content))

    card = (await table.bran("character import", file=(name, content.replace(b"Stealth", b"Burglary")))).public[0]
    await table.gm.press(card, "Approve")

    assert (await table.sheet("Pip")).sheet.skills == {"Burglary": 1}


@pytest.mark.parametrize("sender", ["bran", "gm"])
async def test_a_companion_that_is_renamed_in_a_file_is_the_same_one(table, sender):
    await table.gm.does("character companion", name="Pip", skills="Stealth", leader="Bran")
    pip = await table.sheet("Pip")
    name, content = await (await table.bran("character export")).file()

    reply = await getattr(table, sender).does("character import", file=(name, content.replace(b"Pip", b"Pippin")))
    if sender == "bran":
        await table.gm.press(reply.public[0], "Approve")

    assert any({"Pippin", "Pip,"} <= set(each.split()) for each in reply.all_text.splitlines())
    assert "leaves out" not in reply.all_text
    assert (await table.sheet("Bran")).followers == [pip.id]
    assert (await table.sheet("Pippin")).id == pip.id


async def test_a_companion_of_another_name_and_build_replaces_nobody(table):
    await table.gm.does("character companion", name="Pip", skills="Stealth", leader="Bran")
    await table.gm.does("character import", file=bran(companions=[{"name": "Rex", "skills": "Fists"}]), exception=True)
    assert len((await table.sheet("Bran")).followers) == 2


async def test_a_waiting_change_makes_no_twin_of_a_companion_who_is_renamed_meanwhile(table):
    await table.gm.does("character companion", name="Pip", skills="Stealth", leader="Bran")
    card = (await table.bran("character companion", name="Pip", skills="Burglary")).public[0]
    await table.gm.does("character set", character="Pip", name="Rex")
    await table.gm.press(card, "Approve")
    assert len((await table.sheet("Bran")).followers) == 1


async def test_a_file_with_two_companions_of_one_name_is_refused(table):
    file = bran(companions=[{"name": "Pip", "skills": "Stealth"}, {"name": "Pip", "skills": "Fists"}])
    assert "Pip" in await table.bran.is_refused("character import", file=file)


async def test_the_gms_unchanged_file_with_a_companion_claims_no_change(table):
    await table.gm.does("character companion", name="Pip", skills="Stealth", leader="Bran")
    exported = await (await table.gm("character export", character="Bran")).file()
    assert "nothing to change" in await table.gm.is_refused("character import", file=exported)


@pytest.mark.parametrize("edit", [(b"attached: true", b"attached: false"), (b"    health: []", b"    health: [1]")])
async def test_the_gms_file_can_change_only_a_companions_state(table, edit):
    await table.gm.does("character companion", name="Pip", skills="Stealth", leader="Bran")
    name, content = await (await table.gm("character export", character="Bran")).file()
    await table.gm.does("character import", file=(name, content.replace(*edit)))
    assert (await (await table.gm("character export", character="Bran")).file())[1] == content.replace(*edit)


async def test_a_companion_that_a_file_leaves_out_is_said_to_stay(table):
    await table.gm.does("character companion", name="Pip", leader="Bran")
    assert "leaves out Pip" in (await table.bran("character import", file=bran(homeland="The Keys"))).text


@pytest.mark.parametrize("sent_back", [False, True])
async def test_a_draft_carries_a_files_companion_only_while_that_file_waits(table, sent_back):
    await table.bran.does("character import", file=bran(homeland="The Keys", companions=[{"name": "Pip"}]))
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Gear", gear="Spyglass")
    if sent_back:
        await table.gm.does("character reject", character="Bran")
    assert ("Pip" in (await send(table.bran, await table.bran("character edit"))).text) is not sent_back


async def test_the_library_adds_to_the_active_character_and_not_to_the_newest_draft(table):
    await table.bran.fill(await table.bran("character create"), name="Pell")
    await take(table.bran)
    assert await stunts_in_drafts(table) == [(await table.sheet("Bran")).id]


async def test_the_library_adds_to_the_draft_of_someone_with_no_character(table):
    await table.stranger.fill(await table.stranger("character create"), name="Pell")
    await take(table.stranger)
    assert await stunts_in_drafts(table) == [None]


async def test_the_library_does_not_add_a_stunt_twice(table):
    panel = await take(table.bran)
    assert (await take(table.bran)).refusal
    card = await send(table.bran, panel)
    assert (await take(table.bran)).refusal
    await table.gm.press(card, "Approve")
    assert (await take(table.bran)).refusal
    assert [stunt.name for stunt in (await table.sheet("Bran")).sheet.stunts] == [STUNT]


async def test_nothing_is_done_to_ones_own_character_unasked_while_a_lent_one_is_active(table):
    await table.bran.does("character lend", player=table.mira)
    await table.mira.does("character switch", character="Bran")
    before = await table.state()
    for command, options in [
        ("character retire", {}),
        ("character lend", {"player": table.stranger}),
        ("character background", {}),
        ("character portrait", {"remove": True}),
        ("character companion", {"name": "Pip"}),
        ("advance", {"skill": "Art"}),
    ]:
        assert "only lent to you" in (await table.mira(command, **options)).text
    assert "only lent to you" in (await take(table.mira)).text
    assert await table.state() == before

    await table.mira.pick(await table.mira("character retire"), "Who", "Mira")

    assert (await table.sheet("Mira")).role == "retired"


async def test_the_gm_sees_what_has_changed_at_the_end_of_a_long_text(table):
    story = " ".join(f"Bran sailed to island {at}." for at in range(140))
    stunt = {"name": "Old Hand", "text": story[:900]}
    await table.gm.does("character import", file=bran(background=story, stunts=[stunt]))
    longer = {"background": f"{story} He is the king.", "stunts": [stunt | {"text": f"{story[:900]} He never loses."}]}

    card = (await table.bran("character import", file=bran(**longer))).public[0]

    assert "He is the king." in card.text
    assert "He never loses." in card.text
    assert "island 3." not in card.text


async def test_the_gm_can_read_all_of_a_new_background(table):
    story = "Bran sailed on. " * 240 + "He is the king."
    card = (await table.bran("character import", file=bran(background=story))).public[0]
    assert "He is the king." in (await table.gm.press(card, "Read it all")).all_text


@pytest.fixture
async def medium(table):
    """Mira, with a power for her Wild Talent."""
    _, content = await (await table.mira("character export")).file()
    described = yaml.safe_load(content) | {"powers": {"Speaks to Ghosts": "The dead answer."}}
    await table.gm.does("character import", file=("mira.yaml", yaml.safe_dump(described).encode()))


@pytest.mark.parametrize("talent", [{}, {"wild_talents": "Medium"}], ids=["left as it was", "retyped"])
async def test_a_wild_talent_that_is_reworded_in_the_builder_keeps_its_power(table, medium, talent):
    panel = await table.mira("character edit")
    await change(table.mira, panel, "Aspects", other_aspects="Temple Chorister\nMedium", **talent)
    await table.gm.press(await send(table.mira, panel), "Approve")
    assert (await table.sheet("Mira")).sheet.powers == {"Medium": "The dead answer."}


async def test_a_wild_talent_that_the_gm_rewords_keeps_its_power(table, medium):
    await table.gm.does("character set", character="Mira", aspects="Speaks with the Ghosts; Choir Girl")
    assert (await table.sheet("Mira")).sheet.powers == {"Speaks with the Ghosts": "The dead answer."}


async def test_a_power_does_not_move_to_another_aspect_that_becomes_the_wild_talent(table, medium):
    await table.gm.does("character set", character="Mira", wild_talents="Temple Chorister")
    assert (await table.sheet("Mira")).sheet.powers == {}


async def test_a_stunt_that_is_typed_as_prose_is_said_back_with_its_effect(table):
    panel = await table.bran("character edit")
    await change(table.bran, panel, "Gear", stunts="Demolitions: I get +2 to Tinkerer for blowing things up")
    assert described("+2 Tinkerer when blowing things up") in panel.text


async def test_a_stunt_that_is_only_text_stays_so_through_its_file(table):
    await table.gm.does("character set", character="Bran", stunts="Demolitions: +2 to Tinkerer when blasting []")
    file = await (await table.bran("character export")).file()
    assert "nothing to change" in await table.bran.is_refused("character import", file=file)


async def test_the_card_for_a_reworded_secret_aspect_does_not_show_it(table):
    thread = await table.thread(private=True, without=table.mira)
    aspects = "Too Stubborn to Drown; First Over the Rail; The Lost Heir"
    await table.gm.does("character set", channel=thread, character="Bran", aspects=aspects)
    panel = await table.bran("character edit")
    form = await table.bran.press(panel, "Aspects")
    await table.bran.fill(
        form, **{key: each.get("value", "").replace("Lost", "True") for key, each in form.fields.items()}
    )

    card = await send(table.bran, panel)

    assert "Heir" not in card.text
    assert "The True Heir" in (await table.gm.press(card, "Read it all")).all_text
    assert "Heir" not in (await table.gm.press(card, "Approve")).news + card.text
    assert "Heir" not in (await table.mira("sheet", character="Bran")).all_text
