import pytest

STAT_BLOCK = "Great (+4): Guns / Good: Art, Might"
RANKS = {"Guns": 4, "Art": 3, "Might": 3}


async def test_a_stat_block_is_read_wherever_skills_are_typed(table):
    gm = table.gm
    await gm.does("npc add", name="Added", skills=STAT_BLOCK)
    await gm.does("npc companion", name="Friend", leader="Bran", skills=STAT_BLOCK, exception=True)
    await gm.does("npc add", name="Set")
    await gm.does("character set", character="Set", skills=STAT_BLOCK)
    await gm.does("character import", file=("f.yaml", f"name: Filed\nkind: npc\nskills: {STAT_BLOCK}".encode()))
    panel = await gm.fill(await gm("character create", player=table.stranger), name="Built")
    await gm.fill(await gm.press(panel, "Skills"), superb=STAT_BLOCK)
    await gm.press(panel, "Finish")
    for name in ("Added", "Friend", "Set", "Filed", "Built"):
        assert (await table.sheet(name)).sheet.skills == RANKS


async def test_options_keep_their_separators(table):
    await table.gm.does(
        "npc add", name="Vane", gear="Sword, Light Armor", aspects="A; B", stunts="C [+1 stress; 1 fp] | D"
    )
    sheet = (await table.sheet("Vane")).sheet
    assert [each.name for each in (*sheet.gear, *sheet.stunts)] == ["Sword", "Light Armor", "C", "D"]
    assert sheet.all_aspects == ["A", "B"]


@pytest.mark.parametrize(
    ("command", "who"), [("npc add", {"name": "Vane"}), ("character set", {"character": "Ogre"})], ids=["add", "set"]
)
async def test_options_ask_and_warn_alike(table, command, who):
    gm = table.gm
    assert "one aspect or several" in await gm.is_refused(command, aspects="A, B", **who)
    assert "one stunt or several" in await gm.is_refused(command, stunts="A [+1 stress]; B [+1 Health box]", **who)
    assert "use Guns or Archery" in await gm.is_refused(command, skills="Shoot 3", **who)
    reply = await gm.does(command, aspects="A, B;", gear="Swrod", **who)
    assert reply.private
    assert "Did you mean Sword?" in reply.text
    assert (await table.sheet(*who.values())).sheet.all_aspects == ["A, B"]


async def test_a_gift_gets_the_same_warning_and_the_table_is_still_told(table):
    reply = await table.gm.does("character give", character="Bran", item="Swrod")
    assert "Did you mean Sword?" in reply.text
    assert "Bran is given Swrod" in reply.news


async def test_setting_aspects_keeps_a_new_spelling(table):
    await table.gm.does("character set", character="Ogre", aspects="Slow of Thought; *Hates* Bells!")
    assert (await table.sheet("Ogre")).sheet.all_aspects == ["Slow of Thought", "*Hates* Bells!"]


async def test_a_line_of_a_form_is_one_entry(table):
    gm = table.gm
    panel = await gm.fill(await gm("character create", player=table.stranger), name="Pell")
    await gm.fill(await gm.press(panel, "Aspects"), other_aspects="Act first; think later\n*Very* Tall\n- “No”")
    await gm.fill(await gm.press(panel, "Gear"), gear="Rope, 50 feet")
    assert "“Rope, 50 feet” and “Act first; think later”" in panel.text
    await gm.press(panel, "Finish")
    sheet = (await table.sheet("Pell")).sheet
    assert sheet.all_aspects == ["Act first; think later", "*Very* Tall", '"No"']
    assert [item.name for item in sheet.gear] == ["Rope, 50 feet"]


async def test_a_file_in_another_format_is_refused_with_a_way_on(table):
    said = await table.bran.is_refused(
        "character import", file=("vane.json", b'{"name": "Vane", "img": "", "system": 1}')
    )
    assert "“img”" in said
    assert "send its text as a .txt file" in said


async def test_a_scenes_aspects_are_read_as_an_npcs_are(table):
    assert "could be one aspect or several" in await table.gm.is_refused("scene start", aspects="Fog, Loose Cargo")
    await table.gm.does("scene start", aspects="Dark, Wet and Cold;")
    assert [each.name for each in (await table.game()).scene.aspects.placed] == ["Dark, Wet and Cold"]


async def test_a_note_beside_a_people_is_no_language(table):
    await table.enrol(table.stranger, name="Pell", people="Human (Shardathi)")
    assert "Languages Sidespeak, Shardathi" in (await table.stranger("sheet")).text


async def test_every_bullet_of_a_list_pasted_into_an_option_is_left_off(table):
    await table.gm.does("npc add", name="Wolf", aspects='- Tall; - "Big"; • Wide')
    assert (await table.sheet("Wolf")).sheet.all_aspects == ["Tall", '"Big"', "Wide"]


async def test_a_rung_written_with_the_wrong_number_is_not_added_to_it(table):
    assert "Great is +4, not +3" in await table.bran.is_refused("roll", what="Great +3")
    assert "(+7)" in (await table.bran("roll", what="Great + 3")).text
