"""What an option's annotation says about it, for filling it in by some other way than typing the command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from discord import AppCommandOptionType, app_commands

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions
from sidespeak.slash.options import Autocompleted
from sidespeak.ui.panel import Option

_LONGEST_IN_A_FORM = 4000
_IN_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_CHANGES_A_NUMBER = "|".join(
    (*_IN_WORDS, "dozen|hundred|thousand|grand|million|billion|half|third|quarter|less|fewer|off")
)
# A number, perhaps with one word for what it counts: 3, -3, 1,200, two, 3 days.
_NUMBER = re.compile(
    rf"(?:(?P<digits>[+-]?(?:\d{{1,20}}|[1-9]\d{{0,2}}(?:,\d{{3}}){{1,6}}))|(?P<word>{'|'.join(_IN_WORDS)}))"
    rf"(?:\s+(?!(?:{_CHANGES_A_NUMBER})s?$)[a-z]{{2,}})?"
)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    if get_origin(annotation) is not Literal:
        for part in get_args(annotation):
            yield from _parts(part)


@dataclass(frozen=True)
class OptionType:
    """One option of a command, given by its annotation with its limits."""

    annotation: Any
    required: bool = False

    @property
    def _limited(self) -> Any:
        """The part of the annotation that has the option's limits, if any does."""
        return next((part for part in _parts(self.annotation) if isinstance(part, app_commands.Transformer)), None)

    @property
    def _is_a_number(self) -> bool:
        return getattr(self._limited, "type", None) is AppCommandOptionType.integer

    @property
    def longest(self) -> int:
        """The most characters that a form should take for it."""
        most = None if self._is_a_number or not self._limited else self._limited.max_value
        return min(most or _LONGEST_IN_A_FORM, _LONGEST_IN_A_FORM)

    def suggestions(self, lookup: Lookup, given: Given) -> Suggestions:
        """Return the values that Discord would offer for it."""
        for part in _parts(self.annotation):
            if isinstance(part, Autocompleted):
                return part.suggest(lookup, given)
            if get_origin(part) is Literal:
                return [Option(str(each).capitalize(), str(each)) for each in get_args(part)]
            if part is bool:
                return [Option("No", "no"), Option("Yes", "yes")]
        return []

    def read(self, text: str) -> str | int | bool:
        """Turn text into the option's value, and refuse what Discord would have refused."""
        parts = list(_parts(self.annotation))
        if any(part is bool for part in parts):
            return text == "yes"
        if self._is_a_number:
            return self._whole_number(text)
        allowed = [str(each) for part in parts if get_origin(part) is Literal for each in get_args(part)]
        if allowed and text not in allowed:
            raise Explained(f"{quote(text)} is not one of the choices. Choose {series(allowed, 'or')}.")
        return text

    def _whole_number(self, text: str) -> int:
        least, most = self._limited.min_value, self._limited.max_value
        if not (found := _NUMBER.fullmatch(text.strip().lower().replace("−", "-"))):
            example = min(max(3, least), most)
            raise Explained(f"{quote(text)} is not a whole number. Type only the number, such as {example}.")
        number = _IN_WORDS.index(found["word"]) if found["word"] else int(found["digits"].replace(",", ""))
        if not least <= number <= most:
            raise Explained(
                f"{number} is too {'low' if number < least else 'high'}. Type a number from {least} to {most}."
            )
        return number
