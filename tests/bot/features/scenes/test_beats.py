"""Preparing a scene's beats in a file or by tapping, and playing them from the GM's screen."""

import pytest
import yaml

from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak_rules.engine import nearby, people
from sidespeak_rules.rulesets import SOTC
from sidespeak_rules.state.preparation import PreparedScene
from tests.support.files import EXAMPLE

CUSTOMS = """\
name: Customs
npcs: [{name: Clerk, quality: Fair}]
notes: [{title: The Manifest, text: Twelve crates.}]
scenes:
  - name: The Customs House
    text: Ledgers to the ceiling.
    gm-notes: The clerk lies about the manifest.
    zones: Hall; Vault (2)
    cast: [Clerk]
    handouts: [The Manifest]
    calls: [Investigation vs Good, {skill: Alertness, vs: Fair, secret: true}]
    hazards:
      - {name: Fire, on: everyone, stress: 2, repeat: true}
      - {name: Gas, on: [the party, Vault, Clerk], attack: Mediocre, defence: Endurance, track: Composure}
    counters: [{name: The Watch Arrives, boxes: 4, tick: exchange}]
    conflict: physical
    next: [The Docks]
  - name: The Docks
"""


async def send(table, text=CUSTOMS):
    return await table.gm("adventure import", file=("customs.yaml", text.encode()))


async def exported(table):
    return (await (await table.gm("adventure export")).file())[1].decode()


async def first_plan(table):
    return await table.look(lambda game: game.docs.every(PreparedScene)[0])


async def test_a_file_with_beats_exports_and_reads_back_unchanged(table):
    await send(table)
    written = await exported(table)
    assert {"gm-notes", "handouts", "calls", "hazards", "counters", "conflict", "next"} < yaml.safe_load(written)[
        "scenes"
    ][0].keys()
    before = await first_plan(table)
    await table.gm.tap(await table.gm("scene list"), "Read: The Customs House", "Remove")
    await send(table, written)
    after = await table.look(lambda game: game.docs.every(PreparedScene)[-1])
    assert (len(after.beats), after.beats, after.counters) == (7, before.beats, before.counters)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("handouts: [The Manifest]", "handouts: [The Manifesto]", "Manifesto"),
        ("next: [The Docks]", "next: [The Moon]", "Moon"),
        ("Investigation vs Good", "Sleuthing vs Good", "Sleuthing"),
        ("Investigation vs Good", "Investigation vs Tricky", "Tricky"),
        ("skill: Alertness, ", "", "calls"),
        ("on: everyone", "on: Attic", "Attic"),
        ("stress: 2", "stress: 2, attack: Good", "Fire"),
        ("stress: 2", "stress: 200", "stress"),
        ("boxes: 4", "boxes: 4, value: 9", "counters"),
        ("tick: exchange", "tick: hourly", "hourly"),
        ("conflict: physical", "conflict: culinary", "culinary"),
    ],
)
async def test_a_wrong_beat_is_refused_under_its_scenes_name(table, right, wrong, named):
    refusal = await table.gm.is_refused("adventure import", file=("c.yaml", CUSTOMS.replace(right, wrong).encode()))
    assert "The Customs House" in refusal
    assert named in refusal


async def test_a_file_may_hand_out_a_note_that_the_campaign_already_has(table):
    await table.gm.does("note add", title="Map", text="North.")
    await send(table, "scenes: [{name: Pit, handouts: Map}]")
    assert [beat.kind for beat in (await first_plan(table)).beats] == ["handout"]


async def test_a_campaign_reads_its_export_after_its_rules_have_dropped_a_beats_skill(table):
    await send(table, "scenes: [{name: Pit, calls: Sailing vs Fair}]")
    written, rules = await exported(table), (await table.game()).rules
    prepared = [await first_plan(table)]
    read = adventure_reader.read({"scenes": yaml.safe_load(written)["scenes"]}, SOTC, (), prepared=prepared)
    assert "Sailing" in rules.skills.keys() - SOTC.skills.keys()
    assert read.scenes[0].plan.beats == prepared[0].beats


async def test_each_beat_is_one_button_and_nothing_is_told_until_it_is_pressed(table):
    gm = table.gm
    await send(table)
    await gm.tap(await gm("gm"), "Next scene", "The Customs House")
    public = " ".join(each.text for each in table.messages())
    assert "The Watch Arrives" in public
    assert not any(secret in public for secret in ("lies", "Manifest", "Investigation", "Fire", "Docks"))
    screen = await gm("gm")
    assert "lies" in screen.text
    assert "Twelve crates" in (await gm.press(screen, "The Manifest")).all_text
    assert (await gm.press(await gm("gm"), "Investigation vs Good")).cards
    everything = await gm.press(await gm("gm"), "All your notes")
    assert sum(label.startswith("✓") for label in everything.buttons) == 2
    assert (await gm.press(everything, "Fire")).cards
    await gm.does("undo")
    asked = await gm.tap(await gm("gm"), "All your notes", "The Docks")  # the call is still open
    await gm.press(asked, next(iter(asked.buttons)))
    assert sum(label.startswith("✓") for label in (await gm("scene list")).buttons) == 2


async def test_all_of_a_scene_can_be_prepared_by_tapping(table):
    gm = table.gm
    await send(table)
    in_file = yaml.safe_load(await exported(table))["scenes"][0]
    await gm.tap(await gm("scene list"), "Read: The Customs House", "Remove")
    form = await gm.press(await gm("scene list"), "Prepare a new scene")
    page = await gm.fill(form, in_file["name"], in_file["text"], in_file["gm-notes"])
    page = await gm.fill(await gm.press(page, "Edit"), zones="Hall\nVault (2)")
    page = await gm.tap(page, "A character", "Clerk", "In the first zone")
    page = await gm.tap(page, "A scene that follows")
    page = await gm.tap(page, "A conflict", "Physical")
    page = await gm.tap(page, "A note, to hand out")
    page = await gm.fill(await gm.tap(page, "A roll", "Investigation", "Good"))
    page = await gm.fill(await gm.tap(page, "A roll", "Alertness", "Fair"), secret="yes")
    form = await gm.tap(page, "fixed stress")
    page = await gm.fill(form, name="Fire", on=["everyone"], stress="2", repeat="yes")
    form = await gm.tap(page, "rolls an attack", "Mediocre", "Endurance")
    page = await gm.fill(form, name="Gas", on=["the party", "Vault", "Clerk"], track="Composure")
    page = await gm.fill(await gm.tap(page, "A counter"), name="The Watch Arrives", boxes="4", tick="exchange")
    page = await gm.fill(await gm.tap(page, "A new handout"), "Map", "North.")
    assert yaml.safe_load(await exported(table))["scenes"][-1]["handouts"] == ["The Manifest", "Map"]
    page = await gm.pick(page, "Take out", "Map")
    assert page.private
    assert yaml.safe_load(await exported(table))["scenes"][-1] == in_file


async def test_a_new_scenes_form_does_not_overwrite_an_old_one(table):
    await table.gm.does("scene prepare", name="The Pit", gm_notes="Deep.")
    form = await table.gm.press(await table.gm("scene list"), "Prepare a new scene")
    assert (await table.gm.fill(form, "Pit")).refusal
    assert (await first_plan(table)).gm_notes == "Deep."


async def test_in_a_new_thread_the_gm_is_asked_who_goes(table):
    gm, thread = table.gm, await table.thread()
    await gm.does("adventure import", file=("bell.yaml", EXAMPLE))
    form = await gm.tap(await gm("gm", channel=thread), "Next scene", "The Sable Gaol")
    await gm.fill(form, **{"with": ["Bran"]})
    assert [(await table.sheet(name)).scene == thread.id for name in ("Bran", "Mira")] == [True, False]
    assert "The Tide Rises" in table.board(thread).text


async def test_every_beat_of_the_example_can_be_played(table):
    gm = table.gm
    await gm.does("adventure import", file=("bell.yaml", EXAMPLE))
    for plan in await table.look(lambda game: game.docs.every(PreparedScene)):
        await gm.does("scene start", name=plan.name)
        everything = await gm.tap(await gm("gm"), "All your notes")
        labels = [each for each in everything.buttons if each.startswith(("Hand out:", "Roll:", "Secret", "Hazard:"))]
        assert len(labels) == sum(beat.kind in ("handout", "call", "hazard") for beat in plan.beats)
        for label in labels:
            assert not (await gm.tap(await gm("gm"), label)).refusal, label
            await gm.does("undo")


async def test_a_long_prepared_scene_is_summarised_and_all_of_it_can_be_read(table):
    await send(table)
    page = await table.gm.tap(await table.gm("scene list"), "Read: The Customs House")
    assert "Vault" not in page.text
    text = ""
    for label in ("Read all", "Next", "Next", "Next"):
        page = await table.gm.press(page, label)
        text += page.text
    assert all(each in text for each in ("Ledgers", "lies", "Vault (2)", "Clerk", "Watch", "Gas", "The Docks"))
    assert "Read all" in (await table.gm.press(page, "Back")).buttons


async def test_the_examples_stowaway_is_not_offered_as_a_target(table):
    await table.gm.does("adventure import", file=("bell.yaml", EXAMPLE))
    await table.gm.does("scene start", name="Boarded at Dawn")
    await table.gm.does("npc reveal", name="Stowaway")
    foes = await table.look(lambda game: nearby.likely_foes(game, people.party(game)[0], game.scene.room))
    assert {one.name for one in foes} & {"Captain Vane", "Raiders", "The Stowaway"} == {"Captain Vane", "Raiders"}
