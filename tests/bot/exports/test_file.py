import gc
import gzip
import io
import json
import random
import re
import tracemalloc
from pathlib import Path
from typing import get_args, get_type_hints
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.exports import bounds, json_stream
from sidespeak.exports import file as export_file
from sidespeak.exports import parts as export_parts
from sidespeak.exports.reader import ExportReader
from sidespeak.features.board import text_board
from sidespeak.features.status import views as status_views
from sidespeak.messages.all_words import narrator
from sidespeak.storage.journal_pages import lines_of
from sidespeak_rules import Refused, limits
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.engine.documents.integrity import Fault
from sidespeak_rules.rulesets import checking as ruleset_checking
from tests.support.folders import FIXTURES

EXPORT = gzip.decompress((FIXTURES / "format-1/campaign.json.gz").read_bytes())


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


PLACES = list(places({"documents": json.loads(EXPORT)["documents"]}))[1:]
VALUES = [None, True, 0, -1, 3, 2001, 10**9, 2**64, 1.5, "", "\0", "x" * 5000, [], [1], {}]


@given(st.sampled_from(PLACES), st.sampled_from(VALUES))
def test_an_export_with_any_one_value_changed_is_refused_or_can_be_shown(place, value):
    data = holder = json.loads(EXPORT)
    data["journal"] = []
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    try:
        game = export_file.read(gzip.compress(json.dumps(data).encode(), 1)).game()
    except Refused:
        return
    table = game.table(game.table(0).campaign.gm)
    assert status_views.status(table).title
    assert text_board.board(table, table.viewer).title


def read(data):
    return export_file.read(json.dumps(data).encode())


def written(copy):
    file = io.BytesIO()
    export_file.write(copy, file)
    return file


def current():
    """The frozen campaign, as this version exports it."""
    return json.loads(gzip.decompress(written(export_file.read(EXPORT)).getvalue()))


def body(data, kind):
    return next(each["body"] for each in data["documents"] if each["kind"] == kind)


@pytest.mark.parametrize(
    "laid_out",
    [
        lambda data: json.dumps(data, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda data: json.dumps(data, sort_keys=True, ensure_ascii=False).encode(),
    ],
)
def test_an_export_reads_the_same_unzipped_and_laid_out_afresh(laid_out):
    data = current()
    ours, theirs = read(data), export_file.read(laid_out(data))
    assert [json.loads(row.body) for row in theirs.documents.values()] == [each["body"] for each in data["documents"]]
    assert [line.entry for line in lines_of(theirs.journal)] == [line.entry for line in lines_of(ours.journal)]


JSON = st.recursive(
    st.none() | st.integers(-(10**18), 10**18) | st.text(max_size=300),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@given(st.lists(JSON), st.sampled_from([None, 3]), st.integers(20, 200))
def test_the_stream_agrees_with_json_wherever_its_chunks_end(values, indent, chunk):
    with mock.patch.object(json_stream, "_CHUNK", chunk):
        stream = json_stream.JsonStream(io.StringIO(json.dumps(values, indent=indent, ensure_ascii=bool(indent))))
        assert [stream.value() for _ in stream.items()] == values


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 3', '"version": "3"', "its version is impossible"),
        ('"version": 3,', "", "a record has no version"),
        ('"version": 3', '"version": 3, "version": 1', "has its version twice"),
        ('"version": 3', '"version": 3, "luck": 1', "unknown key, luck"),
        ('"format": "sidespeak-campaign",', "", "not a whole campaign export"),
        ('"sidespeak-campaign"', '"another"', "not a whole campaign export"),
        ('"latest": ', '"latest": -', "latest log entry is impossible"),
        ('"pictures": []', '"pictures": {}', "a list is missing"),
        ('"documents": [', '"documents": [1, ', "a record is missing"),
        ('"stamp": ', '"stamp": -', "record's version number"),
        ('"stamp": ', '"stamp": ' + "9" * 5000, "number that is too large"),
        ('"standing": true', '"standing": 1', "whether an action was undone"),
        ('"standing": true,', "", "a record has no standing"),
        ('"images": null', '"images": "[]"', "a list is missing"),
        ('"journal": [', '"journal": [,', "can't be read"),
        ('"Bran', r'"\udc00', "one of its records is cut short, or can't be read"),
        ('"pictures": []', '"pictures": [1]', "one of its pictures can't be read"),
        ('"pictures": []', '"pictures": ["abc"]', "one of its pictures can't be read"),
    ],
    ids=lambda each: each[:24],
)
def test_an_export_of_the_wrong_shape_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(Refused, match=cause):
        export_file.read(json.dumps(current()).replace(old, new, 1).encode())


@pytest.mark.parametrize("spoil", [lambda text: text[:-1], lambda text: text[:5000], lambda text: text + "{}"])
def test_an_export_must_end_where_its_json_does(spoil):
    with pytest.raises(Refused, match="cut short, or can't be read"):
        export_file.read(spoil(json.dumps(current())).encode())


# Each of these limits only one action, or is covered by a wider limit that a restore does check.
NOT_FOR_A_RESTORE = {
    "SIDES",
    "COPIES",
    "ADVENTURE",
    "VICTIMS",
    "EXTRA_SLOTS",
    "DRAFTS_EACH",
    "NOTES_EACH",
    "COUNTERS_EACH",
    "DESCRIPTION",
    "SUMMARY",
    "PROPOSED_ASPECTS",
    "JOINED_CHANNELS",  # these are not in an export
}


def test_a_restore_checks_every_limit():
    """If this fails for a new limit, mark the field that it applies to, as the others in `state/` are marked."""
    rules, exports = Path(limits.__file__).parent, Path(bounds.__file__).parent
    marked = [rules / "limits.py", *rules.glob("state/*.py"), *rules.glob("maths/*.py")]
    marks = [mark for file in marked for mark in re.findall(r"(?:Items|Length|Between)\(.*?\)", file.read_text())]
    checking = [*exports.glob("*.py"), Path(integrity.__file__), Path(ruleset_checking.__file__)]
    checks = [check for file in checking for check in re.findall(r"limits\.\w+", file.read_text())]
    checked = set(re.findall(r"\w+", " ".join(marks + checks)))
    assert {name for name in vars(limits) if name.isupper()} - checked == NOT_FOR_A_RESTORE


def test_every_fault_has_words():
    for kind in get_args(get_type_hints(Fault)["kind"]):
        assert narrator(None, Fault(kind, "Bran"), None)


def test_documents_that_disagree_are_refused_with_the_cause():
    data = current()
    data["documents"] = [each for each in data["documents"] if each["kind"] != "contest"]
    with pytest.raises(Refused, match=r"its characters .*their cards"):
        read(data)


def many(count, **item):
    return [item] * count


def brans(**parts):
    return {"name": "Bran", **parts}


PAST_THE_LIMITS = [
    ("character", "sheet", brans(aspects={"other": ["a"] * 21, "bought": ["b"] * 20}), "41 aspects on a sheet"),
    ("character", "sheet", brans(aspects={"other": ["a" * 101]}), "101 characters"),
    ("character", "sheet", brans(name="a" * 61), "61 characters"),
    ("character", "sheet", brans(gear=many(31, name="Rope")), "31 items"),
    ("character", "sheet", brans(languages=["Elven"] * 21), "21 items"),
    ("character", "sheet", brans(stunts=many(11, name="Riposte")), "11 items"),
    ("character", "sheet", brans(stunts=many(1, name="Riposte", text="a" * 1001)), "1001 characters"),
    ("character", "sheet", brans(stunts=many(1, name="Tough", effects={"clauses": [{}] * 13})), "13 effects"),
    ("character", "sheet", brans(skills={"Art": 21}), "impossible number, 21"),
    ("character", "wounds", {"consequences": [{"severity": "fatal", "name": "a"}]}, "unknown word, fatal"),
    ("character", "advances", 1000, "impossible number, 1000"),
    ("character", "pieces", ["a"] * 26, "26 items"),
    ("character", "ledger", many(201, amount=1, reason="a"), "201 items"),
    ("character", "aspects", {"placed": many(81, name="a", known_to=None)}, "81 items"),
    ("character", "spells", many(51, card=1, caster=1, size=1, skill=None, known_to=None), "51 spells"),
    ("scene", "zones", many(21, name="Deck"), "21 items"),
    ("scene", "alarms", many(41, name="Bell", tinkerer=1, known_to=None), "41 items"),
    ("campaign", "deadline_hours", 721, "impossible number, 721"),
    ("campaign", "shut_out", [[7, user] for user in range(501)], "501 items in a list of shut out"),
    ("campaign", "sessions", [1] * 20_000, "too large"),
]


@pytest.mark.parametrize(("kind", "field", "value", "cause"), PAST_THE_LIMITS, ids=lambda each: str(each)[:24])
@pytest.mark.parametrize("where", ["document", "image", "dropped"])
def test_the_limits_hold_for_documents_and_for_what_undo_would_put_back(where, kind, field, value, cause):
    data = current()
    document = body(data, kind)
    image = {"id": document["id"], "kind": kind, "before": {field: value}}
    if where == "document":
        document[field] = value
    elif where == "dropped":
        image |= {"before": document | {field: value}, "dropped": True}
    data["journal"] = [data["journal"][-1] | {"standing": True, "images": None if where == "document" else [image]}]
    with pytest.raises(Refused, match=cause):
        read(data)


@pytest.mark.parametrize("where", ["document", "image", "dropped"])
def test_the_limits_hold_in_format_1_too(where):
    data = json.loads(EXPORT)
    document, crowded = body(data, "character"), {"aspects": {"placed": many(81, name="a")}}
    image = {"id": document["id"], "kind": "character", "before": crowded, "after": {"aspects": {}}}
    if where == "document":
        document |= crowded
    elif where == "dropped":
        image |= {"before": document | crowded, "after": None}
    data["journal"] = [data["journal"][-1] | {"standing": True, "images": None if where == "document" else [image]}]
    with pytest.raises(Refused, match="81 items"):
        read(data)


def test_a_list_cannot_pass_its_limit_a_little_at_each_undo():
    data = current()
    splice = {"head": many(2, amount=1, reason="a"), "start": 0, "length": 199, "tail": []}
    image = {"id": body(data, "character")["id"], "kind": "character", "before": {}, "spliced": {"ledger": splice}}
    data["journal"][-1]["images"] = [image]
    with pytest.raises(Refused, match="201 items"):
        read(data)


def test_a_file_may_not_hold_too_many_characters_or_too_much_to_undo():
    data = current()
    one = next(each for each in data["documents"] if each["kind"] == "character")
    crowd = [one | {"body": one["body"] | {"id": 10**6 + at}} for at in range(501)]
    with pytest.raises(Refused, match="501 character records"):
        read(data | {"documents": crowd})
    line = data["journal"][-1]
    lines = [line | {"entry": line["entry"] | {"number": at}, "images": []} for at in range(1, 1002)]
    with pytest.raises(Refused, match="1000 actions"):
        read(data | {"journal": lines, "latest": 1001})


@pytest.mark.parametrize("place", [b'"documents":[', b'"sessions":[', b'"journal":[', b'"events":[', b'"images":['])
@pytest.mark.parametrize(
    ("start", "repeated"),
    [(b"", b"[[]],"), (b"", b"[[[[["), (b"", b"     "), (b"1", b"00000"), (b'"', b"a" * 12), (b'{"', b"a" * 12)],
)
def test_a_small_file_that_unpacks_to_rubbish_is_refused_in_little_memory(place, start, repeated):
    content = gzip.compress(EXPORT.replace(place, place + start + repeated * 2**22, 1), 1)
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match=r"damaged: .*(far too large|too many lists|a record is missing)"):
            export_file.read(content)
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()


def test_the_limit_on_a_records_length_counts_characters_and_starts_afresh_for_each():
    values = ["é" * (2**21 - 2)] * 3
    stream = json_stream.JsonStream(io.StringIO(json.dumps(values, ensure_ascii=False, separators=(",", ":"))))
    assert [stream.value() for _ in stream.items()] == values


def test_a_long_text_is_read_in_few_chunks_since_each_is_scanned_from_the_texts_start():
    text = mock.Mock(wraps=io.StringIO(json.dumps("a" * 2_000_000)))
    assert len(json_stream.JsonStream(text).value()) == 2_000_000
    assert text.read.call_count < 30


def test_what_a_restore_decoded_is_freed_without_waiting_for_the_garbage_collector():
    def readers():
        return sum(type(each) is ExportReader for each in gc.get_objects())

    gc.disable()
    try:
        before = readers()
        export_file.read(EXPORT)
        assert readers() == before
    finally:
        gc.enable()


@pytest.mark.parametrize(("limit", "cause"), [("MAX_PACKED", "in all"), ("MAX_UNPACKED", "unpacks to more than")])
def test_an_export_past_the_limit_on_its_size_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(export_file, limit, 1000)
    with pytest.raises(Refused, match=cause):
        export_file.read(gzip.compress(EXPORT))


def cut(export, limit):
    parts = export_parts.Parts(export, "The Reef", limit)
    return [parts.file(number).content for number in range(1, parts.total + 1)]


def test_a_log_too_long_for_one_file_comes_back_whole_from_its_parts():
    data = current()
    last, chance = data["journal"][-1], random.Random(1)
    for number in range(data["latest"] + 1, 1500):
        entry = last["entry"] | {"number": number, "events": [{"text": chance.randbytes(50).hex(), "code": "news"}]}
        data["journal"].append({"standing": True, "entry": entry, "images": None})
    whole = read(data | {"latest": 1500})

    files = cut(written(whole), 40_000)

    assert len(files) == 3
    assert export_file.read(b"".join(export_parts.read(each).content for each in files)) == whole


def test_one_action_that_changed_a_full_cast_can_be_restored():
    data = current()
    stunts = many(10, name="Riposte", text="é" * 1000)
    images = [{"id": at, "kind": "character", "before": {"sheet": brans(stunts=stunts)}} for at in range(1, 451)]
    data["journal"][-1] |= {"standing": True, "images": images}
    *_, last = lines_of(read(data).journal)
    assert len(json.loads(last.images)) == 450


@given(st.integers(1, 5000), st.integers(300, 2000))
def test_every_file_fits_the_upload_limit_and_no_byte_is_lost(size, limit):
    content = random.Random(size).randbytes(size)
    files = cut(io.BytesIO(content), limit)
    assert max(map(len, files)) <= limit
    assert b"".join(export_parts.read(each).content if files[1:] else each for each in files) == content


def test_parts_suit_every_server_even_when_this_one_takes_more():
    assert export_parts.Parts(io.BytesIO(bytes(11 * 2**20)), "The Reef", 100 * 2**20).total == 2


def test_the_same_export_cut_another_way_has_another_code():
    halves, thirds = (cut(io.BytesIO(bytes(3000)), limit) for limit in (2000, 1400))
    assert export_parts.read(halves[0]).code != export_parts.read(thirds[0]).code


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda part: part[:-1], "damaged"),
        (lambda part: part[:40], "damaged"),
        (lambda part: part[:-1] + b"x", "damaged"),
        (lambda part: part.replace(b"part 1 of", b"part 2 of"), "damaged"),
        (lambda part: part.replace(b"format 3", b"format 4"), "format 4"),
    ],
)
def test_a_part_that_has_changed_is_refused(spoil, cause):
    with pytest.raises(Refused, match=cause):
        export_parts.read(spoil(cut(io.BytesIO(bytes(3000)), 2000)[0]))
