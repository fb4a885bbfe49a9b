"""What one action has to say: to the table, and to the one who took it."""

from collections.abc import Collection, Iterable, Sequence

from sidespeak_rules.card import Card
from sidespeak_rules.documents import Document
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.journal import News, Secret
from sidespeak_rules.panel import CardLink, Panel, Part, Person, Row, Section, Tone, aside, line, row
from sidespeak_rules.request import Draft
from sidespeak_rules.scene import SCENE
from sidespeak_rules.text import shorten
from sidespeak_rules.views import status

_DETAILS = 30


def _document(game: Game, key: int) -> Document | None:
    return game.docs.peek(key) or game.docs.dropped.get(key)


def card(game: Game, key: int) -> Panel | None:
    """Return a document's message, as it stands or as this action left it when it closed."""
    document = _document(game, key)
    return status.card(game, document) if document and not isinstance(document, Draft) else None


def venue(game: Game, key: int | None) -> int | None:
    """Return the private thread that a card belongs to, if any."""
    document = _document(game, key or 0)
    return document.venue if isinstance(document, Card) else None


def redrawn(game: Game, changed: Iterable[int]) -> set[int]:
    """Return the documents whose messages this action has put out of date."""
    documents = {key: _document(game, key) for key in (*changed, *filter(game.docs.peek, game.redraws))}
    cards = {key for key, each in documents.items() if each is None or isinstance(each, Card)}
    on_the_board = any(not isinstance(each, Card | Draft | None) for each in documents.values())
    return cards | {SCENE} if on_the_board else cards


def _called(call: Call) -> Row:
    people: list[Part] = [part for user in call.users for part in (Person(user), " ")]
    return line(*people, call.text, *[CardLink(call.card or 0)] * bool(call.card))


def calling(call: Call) -> Panel:
    return Panel("", [Section("", [_called(call)])], Tone.OFFER, choices=call.steps, calls=call.users)


def news(game: Game, shown: Collection[int], calls: Sequence[Call] = ()) -> Panel | None:
    """Return what the table should hear beyond the cards that are `shown` to it."""
    told = [each for each in game.events if isinstance(each, News) and each.spoken and each.card not in shown]
    if not told and not calls:
        return None
    rows = [line(each.text, *[CardLink(each.card or 0)] * bool(each.card)) for each in told]
    about = next((panel for each in told if each.card and (panel := card(game, each.card))), None)
    return Panel(
        "",
        [Section("", [*rows, *map(_called, calls)])],
        about.tone if about else Tone.PLAIN if told else Tone.OFFER,
        choices=[step for call in calls for step in call.steps],
        calls=[user for call in calls for user in call.users],
    )


def linked(panel: Panel | None) -> list[int]:
    rows = [each for section in panel.sections for each in section.rows] if panel else []
    return [part.card for each in rows for part in each.parts if isinstance(part, CardLink)]


def private(game: Game, *, in_full: bool) -> Panel | None:
    """Return what is for the actor alone: a secret card, or their secrets, or `in_full` the news as well."""
    if game.confined_to and game.confined_to.secret:
        return card(game, game.confined_to.id)
    secrets = [each.text for each in game.events if isinstance(each, Secret) and (game.is_gm or game.user in each.to)]
    told = [each.text for each in game.events if isinstance(each, News) and in_full]
    if not secrets and not in_full:
        return None
    rows = [*map(line, secrets), *map(line if not secrets else aside, told)] or [line("Done.")]
    return Panel("", [Section("", rows)], Tone.SECRET if secrets else Tone.PLAIN)


def refusal(refused: Refused, typed: Iterable[str] = ()) -> list[Panel]:
    """Say no, handing back whatever was typed into a form."""
    rows = [line(str(refused)), *(line(f"• {shorten(each, 400)}") for each in refused.details[:_DETAILS])]
    if more := len(refused.details[_DETAILS:]):
        rows.append(aside(f"…and {more} more."))
    rows += [row("You wrote", text) for text in typed if text.strip()]
    steps = [*refused.steps[:4], *(step for step in refused.steps[4:] if step.weight == "grave")]
    return [Panel("", [Section("", rows)], Tone.REFUSAL, choices=steps), *filter(None, [refused.showing])]
