"""The base of the pydantic models that read files, and the types of field that they share.

A model lists some keys of a file, each with its type and its limits. To add a key, add a field. A `str`,
`int`, `bool` or `Literal` needs only `Field` constraints, a list needs `listed`, and a mapping `named` or `keyed`.

A part that is wrong is left out, and its error is recorded under its place, such as "tracks.Body.skill". The rest is
still read, because other parts depend on it and because all the errors are reported together.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, cast, get_args, get_origin

import pydantic
from pydantic import BeforeValidator, PlainValidator, ValidationError, ValidationInfo, WrapValidator
from pydantic.fields import FieldInfo

from sidespeak.errors import Explained
from sidespeak.formats.typed import plain_data, ratings
from sidespeak.formats.typed.plain_data import Reader, boolean, is_nothing, mapping, text, whole_number
from sidespeak_rules import Refused, limits
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import Blank, TooLong, clean, clean_lines, tidy

T = TypeVar("T")
Handler = Callable[[Any], Any]  # pydantic's own validation of a value
_READERS: dict[object, Handler] = {bool: boolean, int: whole_number, str: lambda data: tidy(text(data))}
_LEFT_OUT = object()  # the value of a field that has an error


@dataclass
class Context:
    """What a model's fields are read with, and the place that is being read."""

    reader: Reader
    rules: Ruleset
    where: str = ""
    sheet: Sheet = field(default_factory=lambda: Sheet(""))  # the sheet that the data changes or belongs to
    usual_ranks: Sequence[int] = ()  # for skills that are listed without ranks
    names: Sequence[str] = ()  # of the characters that the data may name

    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        """Read the value of a key, and record a refusal as an error in that place."""
        outer, self.where = self.where, f"{self.where}.{key}" if self.where else key
        with self.reader.at(self.where):
            yield
        self.where = outer


class _Matched(dict[str, object]):
    """Data whose keys are already spelled as the model spells them."""


class Model(pydantic.BaseModel, alias_generator=lambda name: name.replace("_", "-")):
    """Some keys of a file. A key may be in any case or spelling, and an unknown one is an error with a suggestion."""

    shorthand: ClassVar[str] = ""  # the key whose value may be written in place of the whole mapping

    @classmethod
    def key_names(cls) -> list[str]:
        return [str(each.alias) for each in cls.model_fields.values()]

    @classmethod
    def pick(cls, given: Mapping[str, object], context: Context) -> Self:
        """Read this model's keys from data whose keys are already matched, and ignore the other keys."""
        return cls.model_validate(_Matched(given), context=context)

    @property
    def changes(self) -> dict[str, Any]:
        """The values that were given, by the names of their fields."""
        return {name: value for name, value in vars(self).items() if name in self.model_fields_set}

    def applied_to(self, base: T) -> T:
        """Return a copy of a dataclass, with each given value in its field of the same name, if it has one."""
        return replace(base, **{name: value for name, value in self.changes.items() if name in vars(base)})  # type: ignore[type-var]

    def apply_to(self, *targets: object) -> None:
        """Set each given value on whichever of these objects has a field of the same name."""
        for target in targets:
            vars(target).update({name: value for name, value in self.changes.items() if name in vars(target)})

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _read_keys(cls, data: object, handler: Any, info: ValidationInfo) -> Any:
        """Match the file's keys to the model's fields, and give its default to any field that was not read."""
        context = cast(Context, info.context)
        if cls.shorthand and not isinstance(data, Mapping):
            data = {cls.shorthand: data}
        model = handler(
            data if isinstance(data, _Matched) else context.reader.keys(data, cls.key_names(), context.where)
        )
        for name in [name for name, value in model if value is _LEFT_OUT]:
            setattr(model, name, cls.model_fields[name].get_default())
            model.model_fields_set.remove(name)
        return model

    @pydantic.field_validator("*", mode="wrap")
    @classmethod
    def _read_value(cls, data: object, handler: Handler, info: ValidationInfo[Context]) -> object:
        """Read one field's value. If it is invalid, note the error under its key and leave the field out."""
        about = cls.model_fields[str(info.field_name)]
        with info.context.under(str(about.alias)):
            try:
                return handler(_as_its_type(about, data))
            except ValidationError as invalid:
                raise _refusal(about, invalid) from None
        return _LEFT_OUT


def _as_its_type(about: FieldInfo, data: object) -> object:
    """Read a string, number, flag or choice as people type it, unless its field has a validator of its own."""
    if any(isinstance(each, BeforeValidator | PlainValidator) for each in about.metadata):
        return data
    if get_origin(about.annotation) is Literal:
        return plain_data.one_of(data, get_args(about.annotation))
    return _READERS[about.annotation](data) if about.annotation in _READERS else data


def _refusal(about: FieldInfo, invalid: ValidationError) -> Refused:
    """Turn pydantic's error about a field into the refusal that has our own words for it."""
    error = invalid.errors()[0]
    bounds = {name: getattr(each, name) for each in about.metadata for name in ("ge", "le") if hasattr(each, name)}
    match error["type"]:
        case "string_too_short":
            return Blank(str(about.alias))
        case "string_too_long":
            return TooLong(str(about.alias), error["input"], error["ctx"]["max_length"])
        case "greater_than_equal" | "less_than_equal" if len(bounds) == 2:
            return limits.OutOfRange("number", error["input"], bounds["ge"], bounds["le"])
    return Explained(f"{error['msg']}.")


def using(read: Callable[[Context, Any], object]) -> PlainValidator:
    """Read a value with a function of the context and the data."""
    return PlainValidator(lambda data, info: read(info.context, data))


def after(change: Callable[[Context, Any], object]) -> BeforeValidator:
    """Read a value as usual, after a function of the context and the data has changed its form."""
    return BeforeValidator(lambda data, info: change(info.context, data))


def listed(most: int, on: str = ",;", known: Callable[[Context], Iterable[str]] = lambda _: ()) -> WrapValidator:
    """Read a list of at most this many items.

    One line of text is split at the separators in `on`, but never inside a name that `known` gives.
    """

    def read(data: object, handler: Handler, info: ValidationInfo[Context]) -> object:
        context = info.context
        entries = plain_data.items(data, on, known(context))
        found = context.reader.each(entries, context.where, lambda item: handler([item])[0], most)
        return type(handler([]))(found)  # a list or a tuple

    return WrapValidator(read)


def named(most: int, *, at_least_one: bool = False) -> WrapValidator:
    """Read a mapping of at most this many names that the writer chose. It may be written as a list of its entries."""

    def entries(context: Context, data: object) -> list[tuple[str, object]]:
        """Return a mapping's names and values, checking how many there are and that no name is repeated."""
        parts = data if isinstance(data, list) else [] if is_nothing(data) else [data]
        found = [entry for part in parts for entry in mapping(part).items()]
        if len(found) > most:
            raise Explained(f"This list has {len(found)} entries, and the limit is {most}. Remove some.")
        if at_least_one and not found:
            raise Explained("This can't be empty. A game needs at least one.")
        context.reader.check_unique(context.where, [name for name, _ in found])
        return found

    return _mapping_of(entries)


def keyed(known: Sequence[str]) -> WrapValidator:
    """Read a mapping whose keys are among these, in any case or spelling."""
    return _mapping_of(lambda context, data: list(context.reader.keys(data, known, context.where).items()))


def _mapping_of(entries: Callable[[Context, object], list[tuple[str, object]]]) -> WrapValidator:
    """Make a validator that reads a mapping one entry at a time, noting each error under its key."""

    def read(data: object, handler: Handler, info: ValidationInfo[Context]) -> object:
        found: dict[object, object] = {}
        for key, value in entries(info.context, data):
            with info.context.under(key):
                found |= handler({key: value})
        return found

    return WrapValidator(read)


def none_if(test: Callable[[object], bool]) -> WrapValidator:
    """Read a value as None if it passes a test, such as being the word "none"."""
    return WrapValidator(lambda data, handler: None if test(data) else handler(data))


def one_or_several(thing: str) -> BeforeValidator:
    """Take a single line for one item of a list, and refuse it if it looks like several."""
    return BeforeValidator(lambda data: plain_data.aspects_or_stunts(data, thing))


def line(most: int) -> BeforeValidator:
    """Read an item of a list or a mapping as one line of text, of at most this many characters."""
    return BeforeValidator(lambda data: clean(text(data), "text", most))


AsTyped = Annotated[str, PlainValidator(text)]
Name = Annotated[str, line(limits.NAME)]
Phrase = Annotated[str, line(limits.ASPECT)]
Prose = Annotated[str, using(lambda context, data: clean_lines(text(data), context.where, limits.TEXT))]
Rank = Annotated[int, BeforeValidator(ratings.rank)]  # a word of the ladder, or a number
PositiveRank = Annotated[int, PlainValidator(lambda data: plain_data.number(ratings.rank(data), 1, limits.RANK))]
