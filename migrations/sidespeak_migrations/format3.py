"""Converting format 2, which 2.0.0 stored, to format 3.

Revision 0003 does this to a database, and a restore does it to an old export. It works on plain JSON and imports
neither the rules nor the bot, so that it means the same however they change.
"""

import json
import re
from typing import Any

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = {"once": 1, "twice": 2, "thrice": 3} | {word: at for at, word in enumerate(_WORDS, start=1)}
_LIMIT = (
    rf" (?:but )?(?:only |up to )?(?:(once|twice|thrice)|({'|'.join(_WORDS)}) (?:times?|uses?)) "
    r"(?:per|an?|in an?|each|every) (?:game )?(session|scene|exchange|opponent)(?: only)?"
)


def with_limits(text: str) -> str:
    """Turn each limit that 2.0.0 left in a clause's words into a real limit.

    `text` is the JSON of a document or of some undo patches. 2.0.0 took `+2 Art when singing one time per scene` to
    have a long condition and no limit.
    """
    if not re.search(f'{_LIMIT}"', text, re.IGNORECASE | re.ASCII):
        return text
    return json.dumps(json.loads(text, object_hook=_clause), ensure_ascii=False, separators=(",", ":"))


def _clause(fields: dict[str, Any]) -> dict[str, Any]:
    """Move a limit out of a clause's words. Any other object is returned as it is."""
    if not {"effects", "when_words", "against_words", "limit"} <= fields.keys():
        return fields
    places: list[tuple[Any, Any]] = [(fields, "when_words"), (fields, "against_words")]
    places += [(each["words"], -1) for each in fields["effects"] if each["does"] in ("can", "ignores")]
    for holder, at in places:
        if not fields["limit"] and (found := re.search(f"{_LIMIT}$", holder[at], re.IGNORECASE | re.ASCII)):
            holder[at] = holder[at][: found.start()]
            fields["limit"] = {"times": _TIMES[(found[1] or found[2]).lower()], "per": found[3].lower()}
    return fields
