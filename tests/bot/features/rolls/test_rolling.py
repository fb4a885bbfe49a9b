import pytest
from simcord.backend.errors import OptionError


@pytest.mark.parametrize(
    ("what", "headline", "reading"),
    [
        (None, "Average (+1)", "4dF"),
        ("3", "Great (+4)", "4dF + 3"),
        ("+5 -2", "Great (+4)", "4dF + 5 - 2"),
        ("4df + 1", "Fair (+2)", "4dF + 1"),
        ("4dF+-2", "Poor (-1)", "4dF - 2"),
        ("−1 # sneaking", "Mediocre (+0)", "4dF - 1 · “sneaking”"),
        ("Good", "Great (+4)", "4dF + 3"),
        ("6dFk4", "Good (+3)", "6dFk4"),
        ("5dFkl4", "Average (+1)", "5dFkl4"),
        ("+2 vs 3", "Just a success", "4dF + 2 vs Good (+3)"),
        ("+9", "Legendary (+10)", "4dF + 9"),
        ("-5", "Abysmal (-4)", "4dF - 5"),
    ],
)
async def test_dice_roll_with_no_campaign(server, what, headline, reading):
    server.dice("++0-+0")
    card = await server.bran("roll", **{"what": what} if what else {})
    first, second = card.text.splitlines()[:2]
    assert headline in first
    assert second == f"-# {reading}"
    assert not card.private
    assert not card.buttons


async def test_dice_roll_in_a_direct_message(server):
    server.dice("++++")
    card = await server.observe(server.bran.member.user.slash("roll", what="4dF+1"))
    assert "Superb (+5)" in card.text


async def test_numbered_dice_show_their_faces_and_no_ladder(table):
    card = await table.bran("roll", what="3d1-8")
    assert "3d1 (1, 1, 1) +3" in card.text
    assert card.text.splitlines()[0].endswith(" -5")


async def test_a_skill_outside_a_campaign_is_refused_rather_than_rolled_at_nothing(server):
    reply = await server.bran("roll", what="Weapons")
    assert reply.private
    assert "/roll +3" in reply.text


async def test_a_command_outside_a_campaign_says_how_to_start_one(server):
    reply = await server.bran("attack", target="Ogre")
    assert reply.private
    assert "/campaign start" in reply.text


@pytest.mark.parametrize(("dice", "outcome"), [("-000", "just succeeds"), ("--00", "fails by 1")])
async def test_meeting_a_difficulty_succeeds(table, dice, outcome):
    table.dice(dice)
    assert outcome in (await table.bran("roll", what="Weapons vs Fair")).text


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [("+000", "Bran and Ogre draw"), ("++++", "Bran beats Ogre by 3, with spin"), ("0000", "Ogre beats Bran by 1\n")],
)
async def test_a_contest_is_won_by_the_difference(table, dice, outcome):
    table.dice(dice, "0000")
    assert outcome in (await table.bran("roll", what="Might", against="Ogre")).text
    table.dice(dice, "0000")
    assert outcome in (await table.bran("roll", what="might against ogre")).text


@pytest.mark.parametrize(("setting", "effort"), [("keep-best", "Good (+3)"), ("flat", "Good (+3)")])
async def test_two_bonus_dice(table, setting, effort):
    await table.gm.does("campaign rules", bonus_dice=setting)
    table.dice("++0--+")
    card = await table.bran("roll", bonus_dice=2)
    assert effort in card.text
    assert ("dice +3 (best 4 of 6)" if setting == "keep-best" else "dice +1 · bonus dice +2") in card.text
    assert table.script.drawn == (6 if setting == "keep-best" else 4)


@pytest.mark.parametrize(
    ("secondary", "use", "term"),
    [
        ("Weapons", "modifies", "+1"),
        ("Might", "modifies", "-1"),
        ("Alertness", "modifies", "+0"),
        ("Weapons", "complements", "+1"),
        ("Might", "complements", "+0"),
        ("Weapons", "restricts", "+0"),
        ("Might", "restricts", "-1"),
    ],
)
async def test_a_secondary_skill_and_a_supplemental_action_are_named_terms(table, secondary, use, term):
    card = await table.bran("roll", what="Fists", secondary=secondary, secondary_use=use, supplemental=True)
    assert f"Fists +2 · {secondary} {use} {term} · supplemental action -1" in card.text
    assert f"({1 + int(term):+})" in card.text.splitlines()[0]


async def test_a_secret_roll_reaches_only_the_roller_and_the_gm(table):
    card = await table.bran("roll", what="Fists # the purse", secret=True)
    assert card.private
    assert not card.public
    invoked = await table.bran("invoke", aspect="stubborn")
    assert invoked.private
    assert not invoked.public
    assert "Great (+4)" in invoked.text
    assert "the purse" in (await table.gm("log")).text
    assert "the purse" in (await table.bran("log")).text
    assert "purse" not in (await table.mira("log")).text
    assert "Stubborn" not in (await table.mira("status")).text
    assert not await table.mira.suggestions("accept", "card")


async def test_a_secret_contest_does_not_show_a_player_an_npcs_skill(table):
    card = await table.bran("roll", what="Fists", against="Ogre", secret=True)
    assert "Fists +3" not in card.text
    assert "Fists" not in (await table.bran("sheet", character="Ogre")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "Wepons"}, "Did you mean Weapons?"),
        ({"what": "A"}, "could be"),
        ({"what": "4dF 2"}, "Put + or - before “2”"),
        ({"what": "1000dF"}, "from 1 to 100"),
        ({"what": "+2 vs 3", "vs": "Fair"}, "two difficulties"),
        ({"what": "Fists", "against": "Ogre", "vs": "2"}, "not both"),
        ({"what": "Fists", "as_": "Mira"}, "another player's"),
        ({"what": "Fists", "against": "Ogr3"}, "Did you mean Ogre?"),
        ({"what": "1d1000000"}, "1000"),
    ],
)
async def test_a_bad_roll_is_refused_with_its_cause(table, options, cause):
    assert cause in await table.bran.is_refused("roll", **options)


@pytest.mark.parametrize("command", ["roll", "odds"])
async def test_rolls_and_odds_read_dice_alike(table, command):
    assert "4dF + 3" in (await table.bran(command, what="4dFate + Good (+3)")).text
    assert "before “Stealth”" in await table.bran.is_refused(command, what="4dF+3 Stealth")
    assert "can't repeat" in await table.bran.is_refused(command, what="3#4dF+1")


async def test_a_long_comment_is_shown_whole_or_refused(table):
    comment = "past the cook, " * 12 + "and out again"
    assert comment in (await table.bran("roll", what=f"+1 # {comment}")).text
    with pytest.raises(OptionError, match="at most 200"):
        await table.bran("roll", what=f"+1 # {comment} and back")


async def test_the_bot_asks_who_acts_and_then_does_it(table):
    await table.gm.does("npc add", name="Wolf", skills="Fists 1")
    question = await table.gm("attack", target="Bran")
    assert question.private
    answered = await table.gm.pick(question, "Who acts?", "Wolf")
    assert "Wolf misses Bran by 2" in answered.news


async def test_a_thread_belongs_to_its_channels_campaign(table):
    thread = await table.thread()
    assert "Bran rolls Good (+3)" in (await table.bran("roll", channel=thread, what="Weapons")).text


async def test_a_channel_does_not_belong_to_its_neighbours_campaign(table):
    other = table.guild.create_text_channel("other")
    assert "no campaign" in (await table.bran("sheet", channel=other)).text


async def test_a_comment_can_be_bold_but_cannot_ping_or_format_otherwise(table):
    card = await table.bran("roll", what=f"# @everyone <@{table.gm.id}> **x** [a](https://b.c) ||s|| `")
    assert not card.pinged
    assert "@everyone" not in card.markdown
    assert f"<@{table.gm.id}>" not in card.markdown
    assert r"**x** \[a\]" in card.markdown
    assert r"\|\|s\|\| \`" in card.markdown
