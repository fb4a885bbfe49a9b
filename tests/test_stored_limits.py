"""Version 2.0.0 stored “one time per scene” as part of a clause's words. It is counted once that is upgraded."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sidespeak.exports import file as export_file
from sidespeak_migrations import format3
from sidespeak_rules.engine import people
from sidespeak_rules.state.effects import Limit
from tests.support import stores

FOLDER = Path(__file__).parent / "fixtures" / "format-2"
NO_WORDS, TYPED = '"when_words":""', '"when_words":"aiming one time per scene"'


def clause(does="bonus", words=(), **parts):
    usual = {"effects": [{"does": does, "words": list(words)}], "when_words": "", "against_words": "", "limit": None}
    return usual | parts


def limit(times, per):
    return {"times": times, "per": per}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (clause(when_words="singing one time per scene"), clause(when_words="singing", limit=limit(1, "scene"))),
        (clause(against_words="nobles thrice a session"), clause(against_words="nobles", limit=limit(3, "session"))),
        (clause("can", ["fly once per scene"]), clause("can", ["fly"], limit=limit(1, "scene"))),
        (clause("ignores", ["fog one time per scene"]), clause("ignores", ["fog"], limit=limit(1, "scene"))),
    ],
)
def test_a_limit_at_the_end_of_a_clauses_words_becomes_its_limit(old, new):
    assert json.loads(format3.with_limits(json.dumps({"clauses": [old]}))) == {"clauses": [new]}


@pytest.mark.parametrize(
    "kept",
    [
        clause(when_words="singing one time per day"),
        clause(when_words="singing one time per scene", limit=limit(2, "session")),
        {"name": "Song", "text": "I sing one time per scene"},
    ],
)
def test_anything_else_is_left_as_it_is(kept):
    assert json.loads(format3.with_limits(json.dumps(kept))) == kept


def tocks_limit(game):
    table = game.table(game.table(0).campaign.gm)
    return people.named(table, "Tock Fennimore").sheet.stunts[0].effects.clauses[0].limit


async def test_a_database_is_upgraded_with_its_undo_images(tmp_path):
    file = shutil.copy(FOLDER / "campaign.db", tmp_path)
    with closing(sqlite3.connect(file)) as connection, connection:
        (channel,) = connection.execute("SELECT channel FROM campaigns").fetchone()
        connection.execute("UPDATE documents SET body = replace(body, ?, ?)", (NO_WORDS, TYPED))
        connection.execute("UPDATE journal SET images = replace(images, ?, ?)", (NO_WORDS, TYPED))
    async with stores.opened(f"sqlite:///{file}") as store:
        transaction = await store.play(replace(stores.caller(), channel=channel), tocks_limit)
    assert transaction.reply == Limit(1, "scene")
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("""SELECT 1 FROM journal WHERE images LIKE '%"aiming"%'""").fetchone()


def test_an_export_is_upgraded_with_its_undo_images():
    text = gzip.decompress((FOLDER / "campaign.json.gz").read_bytes()).decode()
    copy = export_file.read(gzip.compress(text.replace(NO_WORDS, TYPED).encode()))
    assert tocks_limit(copy.game()) == Limit(1, "scene")
    assert any('"aiming"' in (line.images or "") for page in copy.journal for line in page.lines())
