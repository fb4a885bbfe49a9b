"""Rolls and hits can be made and read by someone who does not know the rules."""


async def test_a_misspelled_everyday_word_offers_its_skill(table):
    refusal = await table.bran("roll", what="serch the room")
    assert "Use Investigation" in refusal.buttons


async def test_a_roll_of_a_skill_shows_no_dice_notation(table):
    card = await table.bran("roll", what="Weapons vs 2")
    assert "Weapons vs Fair" in card.text
    assert "4dF" not in card.text


async def test_the_odds_do_not_count_in_shifts(table):
    odds = await table.bran("odds", what="Weapons vs 2")
    assert "by 3 or more" in odds.text
    assert "shifts" not in odds.text


async def test_a_hit_from_a_hazard_names_its_victim_once(table):
    card = await table.gm.does("hazard strike", on="Mira", stress=2, name="Fire")
    await table.mira.press(card, next(label for label in card.buttons if "box 2" in label))
    headline = card.text.splitlines()[0]
    assert "box 2" in headline
    assert headline.count("Mira") == 1


async def test_first_aid_that_meets_the_difficulty_and_fails_says_what_it_needs(table):
    await table.gm.does("character set", character="Bran", health="3")
    card = await table.bran("recover", character="Bran")
    assert card.text.splitlines()[0].count("Bran") == 1
    assert "box 1" in card.text


async def test_an_npc_with_one_rank_for_everything_does_not_list_its_skills(table):
    await table.gm.does("npc add", name="Clerk", quality="Fair")
    assert (await table.gm("act", as_="Clerk")).text.count("+2") == 1
