"""Converting journal entries.

Format 1 found a character in the log by their name, and format 2 finds them by their id.
"""

import re
from dataclasses import dataclass, field

from sidespeak_migrations.format2.fields import Fields, without

_UNSEEN = "Someone unseen"
_IDS_PER_ENTRY = 1000
_CARDS_KEPT = 15_000  # more than can be open at once


@dataclass
class _Person:
    name: str
    open_sheet: bool
    ever_hidden: bool = False


@dataclass
class Journal:
    """Converts one campaign's entries, oldest first, working out which characters each event is about."""

    _cast: dict[int, _Person] = field(default_factory=dict)
    _parties: dict[int, set[int]] = field(default_factory=dict)  # by card

    def meet(self, key: int, character: Fields) -> None:
        """Record a character. Call this with their current state first, and then with their earlier ones."""
        person = self._cast.setdefault(key, _Person(character["sheet"]["name"], character.get("player") is not None))
        if character.get("hidden"):
            person.ever_hidden = True

    def entry(self, old: Fields) -> Fields:
        changed = self._cast.keys() & old["changed"]
        involved = changed | (self._cast.keys() & old["used"])
        events: list[Fields] = []
        told = set()
        for event in old["events"]:
            if event["kind"] == "tally":
                continue
            audience = event["to"] if event["kind"] == "secret" else old["audience"]
            parties = self._parties.get(event.get("card", 0), set())
            named = self._named(event["text"], involved | parties)
            about = named | parties
            # Whom an action changed goes with the first event that each audience hears, and not with hundreds.
            if str(audience) not in told:
                told.add(str(audience))
                about |= changed
            if _UNSEEN in event["text"]:
                hidden = {key for key in involved | parties if self._cast[key].ever_hidden}
                about, named = about | hidden, named - hidden
            # As in 1.0.0, a player finds an NPC only where the text names them.
            unseen = [key for key in about - named if not self._cast[key].open_sheet]
            events.append(_event(event, audience, sorted(about), sorted(unseen)))
            self._note_card(event, old["number"], {*named, *unseen})
        tallies = [_set(without(event, "kind"), "amount") for event in old["events"] if event["kind"] == "tally"]
        new = _set(old | {"events": events, "tallies": tallies}, "number", "user", "at", "events")
        return new if old["audience"] is None else new | {"audience": old["audience"]}

    def _named(self, text: str, candidates: set[int]) -> set[int]:
        """Return those of the candidates whom a text names.

        Longer names are tried first, so that "Ogre" is not found inside "Ogre Chief".
        """
        named = set()
        likely = [key for key in candidates if self._cast[key].name in text]
        for key in sorted(likely, key=lambda key: -len(self._cast[key].name)):
            text, times = re.subn(rf"(?<!\w){re.escape(self._cast[key].name)}(?!\w)", "\0", text)
            if times:
                named.add(key)
        return named

    def _note_card(self, event: Fields, number: int, parties: set[int]) -> None:
        """Record which characters a card is between, if this is the card's first event.

        They are those whom that event named or hid, and not a hero whom it changed in passing.
        """
        card = event.get("card")
        if card and card // _IDS_PER_ENTRY == number:
            self._parties.setdefault(card, parties)
            if len(self._parties) > _CARDS_KEPT:
                del self._parties[next(iter(self._parties))]


def _event(old: Fields, audience: list[int] | None, about: list[int], unseen: list[int]) -> Fields:
    new = {"code": old["kind"], "text": old["text"]}
    if audience is not None:  # an empty one is the GM alone
        new["audience"] = audience
    return new | _set({"about": about, "unseen": unseen, "card": old.get("card"), "big": old.get("big")})


def _set(fields: Fields, *required: str) -> Fields:
    """Leave out what is empty, as format 2 does to keep a journal small."""
    return {name: value for name, value in fields.items() if value or name in required}
