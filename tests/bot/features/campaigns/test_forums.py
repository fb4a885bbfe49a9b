import pytest

HOUR = 3600


@pytest.fixture
async def post(server):
    forum = server.guild.create_forum_channel("games")
    await server.env.settle()

    async def make():
        made = await server.bot.get_channel(forum.id).create_thread(name="A game", content="Come and play.")
        await server.env.settle()
        return next(each for each in forum.threads if each.id == made.thread.id)

    return make


async def name_in(table, place):
    return (await table.gm("log", channel=place)).text.splitlines()[0]


async def test_each_post_starts_its_own_campaign(server, post):
    one, two, empty = await post(), await post(), await post()
    for place, name in [(one, "Reef"), (two, "Marsh")]:
        await server.gm("campaign start", channel=place, name=name)
    await server.gm("npc add", channel=one, name="Ogre")
    assert (await name_in(server, one), await name_in(server, two)) == ("### Reef", "### Marsh")
    assert [len(await server.gm.suggestions("attack", "target", channel=each)) for each in (one, two)] == [1, 0]
    assert "no campaign" in (await server.gm("log", channel=empty)).text
    assert "has a campaign already" in (await server.gm("campaign start", channel=one, name="Again")).text


async def test_a_post_s_campaign_has_its_board_and_reminders_there_and_can_be_restored_to_another(server, post):
    server.channel, other = await post(), await post()
    await server.gm("campaign start", name="Reef")
    await server.enrol(server.bran, name="Bran")
    await server.gm.does("npc add", name="Ogre", skills="Fists 2")
    await server.gm.does("campaign pace", pace="post")
    await server.gm.does("conflict start")
    await server.env.advance_time(25 * HOUR)
    assert server.board().id < server.messages()[-1].id
    assert "A reminder" in server.messages()[-1].text
    await server.gm("campaign restore", channel=other, file=await (await server.gm("campaign export")).file())
    assert "Bran" in server.board(other).text
    assert "no campaign" in (await server.gm("log", channel=await post())).text


async def test_a_forum_s_campaign_keeps_its_posts_and_a_new_post_may_still_have_its_own(server, post):
    first, scene, fresh = await post(), await post(), await post()
    await server.gm("campaign start", channel=first, name="Reef", whole_forum=True)
    await server.gm("scene start", channel=scene, name="Docks")
    assert await name_in(server, fresh) == "### Reef"
    for place in (first, scene):
        assert "played in this post" in (await server.gm("campaign start", channel=place, name="Marsh")).text
    await server.gm("campaign start", channel=fresh, name="Marsh")
    assert [await name_in(server, each) for each in (first, scene, fresh)] == ["### Reef", "### Reef", "### Marsh"]


async def test_what_a_forum_s_campaign_says_outside_any_scene_s_post_goes_where_it_was_last_played(server, post):
    first, scene = await post(), await post()
    await server.gm("campaign start", channel=first, name="Reef", whole_forum=True)
    await server.gm("scene start", channel=first, name="Harbour")
    await server.gm("npc add", channel=first, name="Ogre")
    reply = await server.gm("scene start", channel=scene, name="Docks", with_="Ogre")
    assert {each.channel_id for each in reply.public} <= {first.id, scene.id}
    assert not any(each.refusal for each in reply.posted)


async def test_a_forum_s_campaign_can_move_into_one_of_its_posts(server, post):
    first, other = await post(), await post()
    await server.gm("campaign start", channel=first, name="Reef", whole_forum=True)
    await server.gm("npc add", channel=first, name="Ogre")
    await server.gm("campaign move", channel=first, name="Reef")
    assert await name_in(server, first) == "### Reef"
    assert "no campaign" in (await server.gm("log", channel=other)).text


async def test_whole_forum_is_refused_outside_a_forum(server):
    assert "whole-forum" in (await server.gm("campaign start", name="Reef", whole_forum=True)).text


async def test_a_restore_in_a_new_post_leaves_the_forum_s_campaign_alone_and_a_deletion_says_whose_it_is(server, post):
    first, fresh = await post(), await post()
    await server.gm("campaign start", channel=first, name="Reef", whole_forum=True)
    file = await (await server.gm("campaign export", channel=first)).file()
    assert "is restored" in (await server.gm("campaign restore", channel=fresh, file=file)).news
    assert "whole forum" in (await server.gm("campaign restore", channel=first, file=file)).text
    assert ["whole forum" in (await server.gm("campaign delete", channel=each)).text for each in (first, fresh)] == [
        True,
        False,
    ]
