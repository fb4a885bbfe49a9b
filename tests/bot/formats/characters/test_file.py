import json
import re
from contextlib import suppress
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.formats import yaml_text
from sidespeak.formats.characters import file as character_file
from sidespeak.formats.characters import play_state
from sidespeak.formats.characters import reader as character_reader
from sidespeak.formats.typed import effects
from sidespeak_rules import Refused
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import Character, Consequence, LedgerLine
from sidespeak_rules.state.sheet import TALENTS, Gear, Sheet, Stunt, Waiver
from sidespeak_rules.text import fold, tidy
from tests.support.folders import FIXTURES

CLEAN = (FIXTURES / "isaura.yaml").read_text(encoding="utf-8")
DATA = yaml.safe_load(CLEAN)
RANKED = {skill: rank for rank, skills in DATA["skills"].items() for skill in skills}
STAT_LINE = " / ".join(f"{rank}: {', '.join(skills)}" for rank, skills in DATA["skills"].items())


def read(content):
    return character_reader.read(
        character_file.parse(content.encode() if isinstance(content, str) else content), ISLANDS
    )


def reason(content):
    with pytest.raises(Refused) as refused:
        read(content)
    return " ".join([str(refused.value), *refused.value.details])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\n" + CLEAN.replace("\n", "  \n\n"),
        "---\n" + CLEAN + "---\n",
        CLEAN.replace("\n  ", "\n\t"),
        CLEAN.replace(": ", ":\xa0"),
        CLEAN.replace("é", "e\u0301"),
        re.sub(r"(?m)^ *[\w-]+:", lambda key: key[0].upper(), CLEAN)
        .replace("Mystic Lore", "mystic  lore")
        .replace("Light Armor", "LIGHT ARMOUR"),
        CLEAN.replace("wild-talents", "Wild Talents").replace("fate-points", "fate_points"),
        re.sub(r'"(.*?)"', r"“\1”", CLEAN).replace("'", "’"),
        re.sub(r'"(.*?)"', r"‘\1’", CLEAN).replace("'", "’"),
        CLEAN.replace('"No"', "No").replace('"1984"', "1984"),
        CLEAN.replace("[Dagger, Light Armor]", "Dagger, Light Armor").replace(
            "[Mystic Lore, Rapport]", "Mystic Lore, Rapport"
        ),
        CLEAN.replace("[Dagger, Light Armor]", "\n  Dagger\n  Light Armor"),
        CLEAN.replace("[Dagger, Light Armor]", "\n  • Dagger\n  –Light Armor").replace(
            "[Chorister, Runaway]", "\n    Chorister\n    Runaway"
        ),
        CLEAN.replace("{mild:", "{severe: none, mild:") + "stunts: None\ncompanions: none\n",
        f"```yaml\n{CLEAN}```",
        yaml.safe_dump(DATA),
        json.dumps(DATA),
        json.dumps(DATA | {"homeland": None}, indent="\t", ensure_ascii=False),
        json.dumps(DATA, separators=(",", ":")),
        yaml.safe_dump(DATA | {"skills": RANKED}),
        yaml.safe_dump(DATA | {"skills": ", ".join(f"{skill} {rank}" for skill, rank in RANKED.items())}),
        CLEAN.replace("[Dagger, Light Armor]", "Dagger,\n  Light Armor"),
        re.sub(r"(?s)skills:.*(?=gear:)", f"skills: {STAT_LINE}  # as posted\n", CLEAN),
        re.sub(r"(?s)skills:.*(?=gear:)", f"skills:\n  {STAT_LINE}\n", CLEAN),
        CLEAN.replace("Superb: [Art]", "Art: +5").replace("Great:", "+4:").replace("Good:", "Good (+3):"),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_it_gives_the_same_character(saved):
    assert read(saved) == read(CLEAN)


def test_an_items_brackets_survive_a_list_in_square_brackets():
    gear = read("name: A\ngear: [Harpoon (2 dice, Weapons, range 1), Rope (50 feet)]").character.sheet.gear
    assert gear == [Gear("Harpoon", 2, "Weapons", 1), Gear("Rope (50 feet)")]


@pytest.mark.parametrize("start", ["\n  ", "|\n  "])
def test_a_comma_does_not_join_or_cut_bare_lines(start):
    lines = f"{start}Rope, 50 feet\n  Dagger\n  Act first; think later"
    sheet = read(f"name: A\ngear: {lines}\naspects: {lines}").character.sheet
    expected = ["Rope, 50 feet", "Dagger", "Act first; think later"]
    assert [item.name for item in sheet.gear] == sheet.all_aspects == expected


@pytest.mark.parametrize("wording", ['- "Ouch"', "- 3 Toes", "1. Limp", "Cut, Deep,", "*"])
def test_a_consequence_exported_as_bare_text_keeps_every_mark(wording):
    content = yaml_text.dump({"name": "A", "state": {"consequences": {"mild": wording}}})
    assert read(content).character.wounds.consequences == [Consequence("mild", wording)]


@pytest.mark.parametrize(
    "content",
    [
        "Captain Vane\nGreat (+4): Guns\nGood (+3): Art, Might",
        "Name: Vane\nHigh Concept: Pirate\nTrouble: Greedy\nRefresh: 3\nSkills: Guns 4",
        "# Vane\n\n**Aspects:** Pirate\n\n* Guns +4",
        "# Vane\n\n## Aspects\n- Pirate\n- Greedy",
        "Vane\n---\nPirate",
        '{"name": "Vane", "type": "npc", "img": "v.png", "system": {"skills": {}}, "flags": {}}',
        '[{"name": "Vane"}]',
        "name,skill,rank\nVane,Guns,4",
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n",
        b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>",
        b"PK\x03\x04\x14\x00\x06\x00\x08\x00word/document.xml",
        b"{\\rtf1\\ansi {\\b Vane}}",
        b"%PDF" * 70_000,
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_in_another_format_gets_a_way_on_and_none_of_yamls_words(content):
    said = reason(content)
    assert "send its text as a .txt file" in said
    assert not re.search("expected|scanning|token|mapping|YAML says", said)


def test_the_clean_file_reads_as_written():
    sheet = read(CLEAN).character.sheet
    assert sheet.all_aspects[4:] == [
        "Ship's Cantor",
        "No",
        "Hears the Drowned",
        "1984",
        "Debts, Everywhere",
        "Café Regular",
    ]
    assert (sheet.points, sheet.rank("Mystic Lore"), sheet.gear[1].dice) == (35, 4, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name: A\npeople: B\nName: C", "Line 3: the key “Name” is given twice"),
        ("name: A\nskills: {Good: [Art], Fair: [art]}", "both Good and Fair"),
        ("name: A\npeople: Motto: Never", "line 2, “people: Motto: Never”. If its text has a colon"),
        ("name: A\naspects:\n  other:\n  - Motto: Never", "other aspects: “Motto: …” has a colon"),
        ("name: A\naspects:\n  other:\n  - The #1 Fan", "Line 4: # starts a comment"),
        ("name: A\naspects: {other: [B, b]}", "is there twice"),
        ("name: A\nwild-talents: [Flies]", "one of the character's aspects"),
        ("name: A\nstunts: [{name: B, effects: [flies]}]", "the effect “flies”"),
        ("name: A\ngear: [Net (1 die, Fsts)]", "can't read “Fsts”"),
        ("name: A\naspects: Brave, Loyal", "could be one aspect or several"),
        ("name: A\naspects: {other: Act first; think later}", "could be one aspect or several"),
        ("name: A\ncompanions:\n- name: B\n  aspects: Brave, Loyal", "could be one aspect or several"),
        ("name: A\nstunts: Cleave | Feint", "could be one stunt or several"),
        ("name: A\ngear: [Sword\nskills: Art 1", "line 2, “gear: [Sword”"),
        ("name: A\nskills: {Shoot: Good}", "use Guns or Archery"),
        ("name: A\nskills: Weapons-3", "could be a minus"),
        ("people: Human", "needs a name"),
        ("name: " + "x" * 61, "Shorten it to 60"),
        ("name: &a A\npeople: *a", "alias"),
        ("name: !!python/object/apply:os.system [x]", "aliases or tags"),
        ("name: " + "[" * 100_000, "too many lists"),
        ("name: A\ngear: [" + "a, " * 50_000 + "]", "too many entries"),
        ("#" * 262_145, "256 KB"),
        ("", "is empty"),
        ("name: A\n---\nname: B", "---"),
        ("- name", "not a character file"),
        ("name: Zoë".encode("cp1252"), "save it as UTF-8"),
        (b"PK\x03\x04\x14\x06", "not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_or_past_a_limit_is_named(content, cause):
    assert cause in reason(content)


FRAGMENTS = [
    *CLEAN.splitlines(),
    "[",
    "]",
    "{",
    "}",
    ":",
    "- ",
    "“",
    "”",
    "'",
    '"',
    "\\U00110000",
    "? ",
    "stunts:",
    "companions:",
    "kind: minions",
    "  ",
    "|",
]


@given(
    st.one_of(
        st.binary(),
        st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from(["", "\n", " "])).map("".join)).map("".join),
    )
)
def test_any_file_is_read_or_refused(content):
    with suppress(Refused):
        assert read(content).character.name


WORDS = st.sampled_from(
    [
        *play_state.KEYS,
        *DATA,
        *ISLANDS.phases(),
        "name",
        "dice",
        "effects",
        "Art",
        "Good",
        "3",
        "-1",
        "true",
        "mild",
        "",
    ]
)
NESTED = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3), max_leaves=8
)


@given(st.dictionaries(st.sampled_from([*DATA, "stunts", "companions", "kind", "quality", "raised-to"]), NESTED))
def test_any_shape_of_data_is_read_or_refused(data):
    with suppress(Refused):
        assert character_reader.read({"name": "A"} | data, ISLANDS).character.name


AWKWARD = [
    "None",
    "• a",
    "No",
    "1984",
    "null",
    "~",
    "a: b",
    "x, y",
    "# z",
    "- w",
    "*v",
    "[u]",
    "'t'",
    'say, "hi", then',
    "a; b",
    "Rope (2 dice)",
    "0x1F",
    "1e3",
]
texts = st.one_of(st.sampled_from(AWKWARD), st.text(max_size=40).map(tidy).filter(bool))
skills = st.sampled_from(list(ISLANDS.skills))
gear = st.one_of(
    st.builds(replace, st.sampled_from(ISLANDS.gear), dice=st.integers(0, 10), gift=st.booleans()),
    st.builds(Gear, texts, st.integers(0, 10), st.none() | skills, st.integers(0, 5), toy=st.booleans()),
    st.builds(Gear, texts, st.integers(0, 10), armor=st.just(True)),
)
forms = st.lists(st.sampled_from(effects.forms(ISLANDS)[:-3]), max_size=4, unique=True)
stunts = st.builds(Stunt, texts, texts, forms.map(lambda typed: effects.read(ISLANDS, "", typed)), st.none() | skills)

waivers = st.builds(Waiver, st.just(""), st.just(0), texts) | st.builds(Waiver, texts, st.integers(1, 99), texts)


@st.composite
def characters(draw):
    sheet = Sheet(draw(texts), draw(texts), draw(texts), sorted(draw(st.sets(st.sampled_from(TALENTS)))))
    for aspect in draw(st.lists(texts, max_size=12, unique_by=fold)):
        sheet.aspects.setdefault(draw(st.sampled_from(ISLANDS.phases())), []).append(aspect)
    sheet.wild_talents = sheet.all_aspects[:1]
    sheet.skills = draw(st.dictionaries(skills, st.integers(-20, 20).filter(bool)))
    sheet.gear, sheet.languages = draw(st.lists(gear, max_size=5)), draw(st.lists(texts, max_size=3))
    sheet.stunts = draw(st.lists(stunts, max_size=2, unique_by=lambda stunt: fold(stunt.name)))
    sheet.raised_to, sheet.exceptions = (
        sorted(draw(st.lists(st.integers(1, 10), max_size=3))),
        draw(st.lists(waivers, max_size=2)),
    )
    character = Character(0, sheet, fate_points=draw(st.integers(0, 999)), advances=draw(st.integers(0, 999)))
    wounds = character.wounds
    wounds.set_marks("Health", list(draw(st.sets(st.integers(1, ISLANDS.boxes(sheet, "Health"))))))
    wounds.consequences = [
        Consequence(slot.severity, draw(texts)) for slot in ISLANDS.slots(sheet) if draw(st.booleans())
    ]
    wounds.taken_out = draw(st.booleans())
    character.pieces = draw(st.lists(texts, max_size=3)) if sheet.magus else []
    character.prepared = draw(st.integers(0, ISLANDS.free_pieces(sheet)))
    character.ledger = draw(st.lists(st.builds(LedgerLine, st.integers(-9, 9), texts), max_size=2))
    return character


@given(characters())
def test_export_then_import_gives_the_same_character(character):
    assert read(yaml_text.dump(character_reader.write(character, [], ISLANDS))).character == character
