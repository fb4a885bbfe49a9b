"""Converting one whole campaign from format 1 to format 2."""

from collections.abc import Iterable

from sidespeak_migrations.format2 import cards, characters, images
from sidespeak_migrations.format2.fields import Fields, converted, each
from sidespeak_migrations.format2.journal import Journal


class Upgrade:
    """Converts one campaign's documents, undo patches and journal entries.

    Convert the documents first, then the patches of standing entries newest first, and then the entries oldest first. A
    patch holds only some fields, and converting them can need the others. So each patch is also applied, to get the
    whole document as it was at that time.
    """

    def __init__(self, documents: Iterable[tuple[str, Fields]]) -> None:
        self._bodies: dict[int, Fields] = {}
        self._journal = Journal()
        for kind, body in documents:
            self._hold(body["id"], kind, body)

    def _hold(self, key: int, kind: str, body: Fields) -> None:
        self._bodies[key] = body
        if kind == "character" and "sheet" in body:
            self._journal.meet(key, body)

    def document(self, kind: str, body: Fields) -> Fields:
        new = self._fields(kind, body, body)
        # In 1.0.0 the GM's own request gave the character to its player. Now that is so if it found another.
        if kind == "request" and not body.get("priced", True) and (found := self._bodies.get(body["character"])):
            return new | {"found": characters.character(found)}
        return new

    def images(self, shrunk: list[Fields]) -> list[Fields]:
        """Convert one entry's undo patches, after `shrunk` has reshaped them."""
        for image in shrunk:
            body = self._bodies.pop(image["id"], {})
            if image["before"] is not None:
                self._hold(image["id"], image["kind"], images.reverted(image, body))
        return [self._image(image) for image in shrunk]

    def entry(self, old: Fields) -> Fields:
        return self._journal.entry(old)

    def _image(self, image: Fields) -> Fields:
        if image["before"] is None:
            return image
        kind, whole = image["kind"], self._bodies[image["id"]]
        if image.get("dropped"):
            return image | {"before": self.document(kind, whole)}
        new = image | {"before": self._fields(kind, image["before"], whole)}
        if "spliced" in image:
            new["spliced"] = {
                name: splice | {end: self._fields(kind, {name: splice[end]}, whole)[name] for end in ("head", "tail")}
                for name, splice in image["spliced"].items()
            }
        return new

    def _fields(self, kind: str, old: Fields, whole: Fields) -> Fields:
        sheet, character, public = characters.sheet, characters.character, each(characters.public)
        match kind:
            case "character":
                return character(old)
            case "contest":
                return cards.contest(old, whole)
            case "offer":
                return cards.offer(old, whole)
            case "scene":
                return converted(
                    old, aspects=characters.aspects, spells=public, blocks=public, alarms=each(cards.alarm)
                )
            case "request":
                card = cards.card(old, whole)
                return converted(card, sheet=sheet, base=sheet, state=character, companions=each(character))
            case "draft":
                return converted(old, start=sheet, base=sheet, sent_back=lambda reason: reason or None)
        return old
