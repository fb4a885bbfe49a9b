import pytest

from tests.support.plays import effort, enchant

PAINTER = {"name": "Odile", "talents": ["physical magus"], "skills": {"Art": 5, "Mystic Lore": 3}}


@pytest.mark.parametrize(("rolls", "size"), [(1, 5), (2, 4), (3, 3), (5, 1)])
async def test_a_spell_of_eight_against_good_resolve_trades_size_for_duration(table, rolls, size):
    await table.gm.does("character set", character="Bran", skills="Resolve 3", exception=True)
    table.dice("++++", "0000")
    card = await table.mira("cast", target="Bran", skill="Weapons")
    assert "Mira Legendary (+8)" in card.text
    assert card.buttons[:4] == ["+5 for 1 roll", "+4 for 2 rolls", "+3 for 3 rolls", "+2 for 4 rolls"]
    assert "5 rolls at most" in await table.mira.is_refused("accept", rolls=6)

    await table.mira.does("accept", rolls=rolls)

    assert await effort(table, table.bran, "Fists") == 2
    assert [await effort(table, table.bran, "Weapons") for _ in range(rolls + 1)] == [3 + size] * rolls + [3]


async def test_the_duration_is_a_button(table):
    await table.mira.press(await table.mira("cast", target="Bran", skill="Weapons"), "+3 for 2 rolls")
    assert "Mira's spell +3" in await (await table.bran("attack", target="Ogre")).sums()


async def test_a_hindrance_is_settled_by_its_victim_and_stretched_by_its_caster(table):
    card = await table.mira("cast", target="Ogre", skill="Fists", effect="hinder")
    assert card.pinged == [table.gm.id]
    await table.mira.does("accept", rolls=2)
    assert not (await table.sheet("Ogre")).spells
    await table.gm.press(card, "Accept")
    assert [await effort(table, table.gm, "Fists") for _ in range(3)] == [0, 0, 3]


async def test_skills_two_apart_cast_at_minus_one(table):
    await table.enrol(table.stranger, **PAINTER)
    await table.stranger.does("prepare", piece="A Calm Sea")
    card = await table.stranger("cast", place="The cliff", skill="Athletics")
    assert "Art +5 · Art and Mystic Lore are far apart -1" in card.text
    assert "+2 to Athletics until it is dispelled" in card.text


async def test_a_physical_magus_needs_a_piece_and_pays_for_extras(table):
    await table.enrol(table.stranger, **PAINTER)
    odile = table.stranger
    assert "/prepare" in await odile.is_refused("cast", target="Bran", skill="Fists")
    for piece in "ABC":
        await odile.does("prepare", piece=piece)
    assert "pay:true" in await odile.is_refused("prepare", piece="D")
    await odile.does("prepare", piece="D", pay=True)
    await odile.does("cast", target="Bran", skill="Fists")
    await odile.does("cast", target="Bran", skill="Fists", piece="c")
    assert "pay:true" in await odile.is_refused("prepare", piece="E"), "casting gives no preparation back"
    await table.gm.does("session start")
    sheet = await table.sheet("Odile")
    assert (sheet.pieces, (await table.game()).rules.preparations_left(sheet)) == (["B", "D"], 1)


@pytest.mark.parametrize(("rounding", "free"), [("up", 2), ("down", 1)])
async def test_a_somatic_magus_prepares_half_and_buys_none(table, rounding, free):
    await table.gm.does("campaign rules", half_lore=rounding)
    for piece in "AB"[:free]:
        await table.mira.does("prepare", piece=piece)
    assert "can't buy more" in await table.mira.is_refused("prepare", piece="C", pay=True)
    for _ in range(free + 1):
        await table.mira.does("cast", place="The deck")
    assert (await table.sheet("Mira")).fate_points == 4
    await table.gm.does("scene rest")
    await table.mira.does("prepare", piece="C")


async def test_a_failed_spell_still_costs(table):
    card = await table.mira("cast", place="The cliff", modifier=-2)
    assert "Accept" not in card.buttons
    assert (await table.sheet("Mira")).fate_points == 4


async def test_no_spell_boosts_casting_and_casting_spends_none_of_it(table):
    await enchant(table, 3, "Art", "Mira")
    assert "spell +3" not in (await table.mira("cast", place="The deck")).text
    assert await effort(table, table.mira, "Art") == 7


async def test_a_hindrance_does_apply_to_casting(table):
    await enchant(table, 2, "Art", "Mira", effect="hinder")
    assert "Mira's spell -2" in (await table.mira("cast", place="The deck")).text
    assert await effort(table, table.mira, "Art") == 4


async def test_spells_do_not_stack_though_each_spends_a_roll(table):
    await enchant(table, 2)
    await enchant(table, 3)
    await enchant(table, 1, effect="hinder")
    assert [await effort(table, table.bran, "Weapons") for _ in range(2)] == [5, 3]


async def test_a_secret_roll_spends_a_spell_and_nothing_public_shows_it_until_the_next_public_roll(table):
    await table.gm.does("scene start", name="Deck")
    await enchant(table, 2)
    public = [message.text for message in table.messages()]
    assert "Mira's spell +2" in (await table.bran("roll", what="Weapons", secret=True)).text
    assert [message.text for message in table.messages()] == public
    assert "spell: +2" in (await table.mira("sheet", character="Bran")).text
    assert "spell: +2" not in (await table.gm("board", private=True)).text
    assert await effort(table, table.bran, "Weapons") == 3
    assert "spell: +2" not in table.board().text


async def test_switching_defence_gives_back_the_spell_that_no_longer_applies(table):
    await enchant(table, 2)
    card = await table.gm("attack", target="Bran")
    assert "Mira's spell +2" in card.text
    await table.bran.does("defend", skill="Fists")
    assert "spell" not in card.text
    assert await effort(table, table.bran, "Weapons") == 5


async def test_a_spell_on_a_place_is_for_everyone_until_it_is_ended(table):
    await table.mira.press(await table.mira("cast", place="The cliff", skill="Might"), "Accept")
    assert [await effort(table, seat, "Might") for seat in (table.bran, table.bran, table.gm)] == [3, 3, 4]
    assert "its caster or the GM" in await table.bran.is_refused("dispel", on="cliff")
    await table.mira.does("dispel", on="cliff")
    assert await effort(table, table.bran, "Might") == 1


async def test_what_cannot_be_cast(table):
    assert "Only a magus" in await table.bran.is_refused("cast", place="Here")
    assert "option skill" in await table.mira.is_refused("cast", target="Bran")
    refusal = await table.mira.is_refused("cast")
    assert all(option in refusal for option in ("target", "place"))
    assert "option rolls" in await table.mira.is_refused("cast", place="Here", rolls=2)
    await table.gm.does("conflict start")
    assert "during a conflict" in await table.mira.is_refused("prepare", piece="Song")
