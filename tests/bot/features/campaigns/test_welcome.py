"""The opening card, the example adventure, and what a newcomer is told."""

SECRETS = ("Stowaway", "Powder Kegs", "Tide Bell", "Undertow", "Quill", "Gaol", "Scourge")


async def test_the_example_starts_once_for_the_gm_alone_and_tells_no_secret(server):
    opening = await server.gm("campaign start", name="The Reef")
    assert (await server.bran.press(opening, "GM: play the example")).refusal
    await server.gm.press(opening, "GM: play the example")
    game = await server.game()
    assert game.campaign.in_session
    assert game.peek_scene.name == "Boarded at Dawn"
    assert (await server.gm.press(opening, "GM: play the example")).refusal
    told = [each.text for each in server.messages() if not each.private]
    told += [(await server.bran(command)).text for command in ("act", "log", "campaign about", "session recap")]
    assert not [secret for secret in SECRETS if secret in " ".join(told)]


async def test_one_undo_takes_the_example_back_and_it_can_be_started_again(server):
    await server.gm("campaign start", name="The Reef")
    await server.gm.does("adventure example")
    await server.gm.does("undo")
    assert not (await server.game()).campaign.sessions
    await server.gm.does("adventure example")


async def test_a_game_with_no_example_offers_none(server):
    opening = await server.gm("campaign start", name="The Sky", game="sotc")
    assert "GM: play the example" not in opening.buttons
    await server.gm.is_refused("adventure example")


async def test_a_newcomer_reads_the_pitch_and_the_story_so_far(table):
    await table.gm.fill(await table.gm.press(await table.gm("campaign about"), "Write the pitch"), "Pirates ahoy.")
    await table.gm.does("session start")
    await table.gm.does("session end", summary="We sank.")
    welcome = await table.stranger("act")
    assert "Pirates ahoy." in welcome.text
    assert "We sank." in welcome.text
    assert not (await table.stranger.press(welcome, "Recap")).refusal


async def test_a_player_proposes_an_aspect_and_the_gm_accepts_it(table):
    await table.gm.does("scene aspect", name="A Traitor Aboard", hidden=True, lasts="campaign")
    form = await table.bran.press(await table.bran("campaign about"), "Propose an aspect")
    card = (await table.bran.fill(form, "The Sea Is Rising")).cards[0]
    assert "Sea Is Rising" in (await table.gm("status")).text
    assert not (await table.gm("gm")).refusal
    await table.gm.press(card, "GM: accept")
    about = await table.mira("campaign about")
    assert "The Sea Is Rising" in about.text
    assert "Traitor" not in about.text


async def test_the_pitch_and_a_waiting_proposal_survive_an_export(table, tmp_path):
    await table.gm.does("campaign about", text="Pirates ahoy.")
    await table.stranger.does("campaign about", propose="The Sea Is Rising")
    exported = await (await table.gm("campaign export")).file()
    table.url = f"sqlite:///{tmp_path / 'empty' / 'new.db'}"
    await table.restart()
    await table.gm("campaign restore", file=exported)
    await table.gm.does("accept")
    game = await table.game()
    assert game.campaign.pitch == "Pirates ahoy."
    assert game.backdrop.aspects.find("The Sea Is Rising")
