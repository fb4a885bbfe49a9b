"""The shape of an export, and of the records in it. The file calls undo patches "images"."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sidespeak.errors import Explained
from sidespeak.exports.json_stream import JsonStream

FORMAT, VERSION = "sidespeak-campaign", 3
LAST_ENTRY = 10**12


def require_known(version: int) -> None:
    """Refuse a format version that is newer than this code can read."""
    if version > VERSION:
        raise Explained(
            f"That export is from a newer Sidespeak. It is in format {version}, and I can read up to format "
            f"{VERSION}. Ask whoever runs this bot to upgrade it first."
        )


class Record(BaseModel):
    """A JSON object in an export. A field's title is what a refusal calls it."""

    model_config = ConfigDict(strict=True, defer_build=True)

    @classmethod
    def read(cls, stream: JsonStream, **readers: Callable[[], object]) -> Self:
        """Read one from a stream. `readers` read the fields that can't simply be read whole."""
        found, known = {}, cls.model_fields
        for key in stream.fields():
            if key not in known:
                raise ValueError(f"it holds an unknown key, {key}")
            if key in found:
                raise ValueError(f"a record has its {key} twice")
            found[key] = readers.get(key, stream.value)()
        return cls.of(found)

    @classmethod
    def of(cls, found: dict[str, object]) -> Self:
        """Check the fields that were read, and say in plain words what is wrong with them."""
        try:
            return cls.model_validate(found)
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
        raise ValueError(f"{cls.model_fields[key].title} is impossible" if key in found else f"a record has no {key}")


class Version(Record):
    """The field that says how to read the rest, so it is checked as soon as it is read."""

    version: Annotated[int, Field(ge=1, le=10**6, title="its version")]


class Export(Version):
    """The whole file. Its lists are too long to keep, so each of their records is dealt with as it is read."""

    format: str
    latest: Annotated[int, Field(ge=1, le=LAST_ENTRY, title="the number of its latest log entry")]
    documents: None
    journal: None
    pictures: None = None
    passages: None = None


class DocumentRecord(Record):
    kind: Annotated[str, Field(title="a record's kind")]
    stamp: Annotated[int, Field(ge=0, lt=2**63, title="a record's version number")]
    body: Any


class PassageRecord(Record):
    stamp: Annotated[int, Field(ge=0, lt=2**63, title="a passage's version number")]
    body: Any


class JournalRecord(Record):
    standing: Annotated[bool, Field(title="the mark that says whether an action was undone")]
    entry: Any
    images: str | None  # its undo patches, once they are checked and joined into a JSON list
