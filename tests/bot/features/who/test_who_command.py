import yaml

from sidespeak.features.who import views
from sidespeak.ui import phone_height
from sidespeak_rules.engine import people
from sidespeak_rules.state.preparation import Note

TALE = b"""
name: Tale
npcs: [{name: Clerk}]
notes: [{title: Ledger, text: Cooked., about: Clerk, shared: true}, {title: Tide, text: High.}]
"""


async def stored_notes(table):
    return await table.look(lambda seen: seen.docs.every(Note))


async def test_asking_for_someone_hidden_is_the_same_as_asking_for_nobody(table):
    before = await table.bran.is_refused("who", name="Shade")
    await table.gm.does("npc add", name="Shade", hidden=True)
    await table.gm.does("note add", title="Rumour", text="Bells.", about="Shade", secret=False)
    assert await table.bran.is_refused("who", name="Shade") == before
    assert "Shade" not in str(await table.bran.suggestions("who", "name"))
    for reply in (await table.bran("who"), await table.bran("note show", title="Rumour")):
        assert "Shade" not in str(reply.components)
    assert "Rumour" not in (await table.bran("note list", search="Shade")).text
    assert "Rumour" in (await table.gm("note list", search="Shade")).text
    assert "Shade" not in (await table.gm("note show", title="Rumour", share=True)).public[0].text
    assert "Shade" in (await table.gm("who")).text


async def test_a_note_is_added_from_an_entry_and_follows_a_rename(table):
    await table.gm.does("npc set", name="Ogre", description="Huge and sleepy.")
    entry = await table.bran.tap(await table.bran("who"), "Ogre")
    assert entry.private
    assert "Huge and sleepy." in entry.text
    await table.bran.fill(await table.bran.press(entry, "Add a note"), text="Likes *pies*.")
    assert [(each.shared, each.known_to) for each in await stored_notes(table)] == [(True, None)]
    await table.gm.does("character set", character="Ogre", name="Grendel")
    note = await table.mira.press(await table.mira("who", name="Grendel"), "Read")
    assert "*pies*" in note.markdown.replace("_", "*")
    assert note.buttons == ["Edit", "About Grendel"]


async def test_the_gms_note_about_someone_hidden_starts_secret_and_untitled(table):
    await table.gm.does("npc add", name="Shade", hidden=True)
    form = await table.gm.press(await table.gm("who", name="Shade"), "Add a note")
    assert not form.fields["title"].get("value")
    assert not (await table.gm.fill(form, "Motive", "Revenge.")).public


async def test_two_forms_open_at_once_keep_the_words_of_both(table):
    await table.bran.fill(await table.bran("note add", title="Loot", about="Ogre", shared=True), text="Gold")
    brans, miras = await table.bran("note edit", title="Loot"), await table.mira("note edit", title="Loot")
    await table.bran.fill(brans, text="Gold\nRope")
    await table.mira.fill(miras, text="Gold\nMap")
    assert [(each.text, bool(each.about)) for each in await stored_notes(table)] == [("Gold\nRope\nMap", True)]
    assert "Rope" in (await table.mira.does("note edit", title="Loot", text="Tin", about="none")).all_text
    assert (await stored_notes(table))[0].about is None
    await table.mira.is_refused("note edit", title="Loot", shared=False)
    await table.mira.is_refused("note remove", title="Loot")
    await table.bran.press(await table.bran("note show", title="Loot"), "Stop others editing")
    await table.mira.is_refused("note edit", title="Loot")


async def test_every_page_fits_a_phone_and_nothing_is_left_out(table):
    await table.gm.does("scene start", name="The long road " * 7)
    aspects = "; ".join(f"Aspect {at} " + "long words " * 8 for at in range(10))
    await table.gm.does("npc add", name="Guard of the gate " * 3, description="Tall. " * 50, aspects=aspects)
    await table.gm.does("npc copy", name="Guard", count=12, new_name="Watcher of the northern gate")
    for at in range(4):
        await table.gm.does("note add", title=f"Note {at}", text="Words " * 99, about="Guard")
    guard = await table.look(lambda seen: next(one.id for one in people.listed(seen) if "Guard" in one.name))
    lists = await table.look(lambda seen: [views.listing(seen, at) for at in range(3)])
    pages = await table.look(lambda seen: [views.entry(seen, guard, at) for at in range(9)])
    assert max(map(phone_height.height, [*lists, *pages])) <= phone_height.SCREEN
    assert sum(len(each.menus[0].items) for each in lists) == 16
    words = " ".join(each.words for each in pages)
    assert all(f"Aspect {at}" in words for at in range(10))
    assert all(f"Note {at}" in words for at in range(4))


async def test_an_adventure_file_keeps_about_and_shared(table):
    await table.gm.does("adventure import", file=("tale.yaml", TALE))
    assert "Ledger" in (await table.gm("who", name="Clerk")).text
    exported = yaml.safe_load((await (await table.gm("adventure export")).file())[-1])
    assert exported["notes"] == yaml.safe_load(TALE)["notes"]
    await table.gm.does("adventure import", file=("tale.yaml", TALE.replace(b"Clerk, shared: true", b"Ogre")))
    assert "Ledger" in (await table.gm("who", name="Ogre")).text
    assert not (await stored_notes(table))[0].shared
    assert "Zed" in await table.gm.is_refused("adventure import", file=("t.yaml", TALE.replace(b"t: Clerk", b"t: Zed")))
