"""What one action has to say: to the table, and to the one who took it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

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
_OUTSIDER = "someone outside this thread"


def _document(game: Game, key: int) -> Document | None:
    return game.docs.peek(key) or game.docs.dropped.get(key)


def card(game: Game, key: int, *, direct: bool = False) -> Panel | None:
    """Return a document's message, as it stands or as this action left it when it closed."""
    document = _document(game, key)
    panel = status.card(game, document) if document and not isinstance(document, Draft) else None
    return _for_thread(game, panel, venue(game, key)) if panel and not direct else panel


def shown(game: Game) -> list[Panel]:
    """Return the views that were shared where this action was taken."""
    return [_for_thread(game, panel, game.venue) for panel in game.shows]


def _for_thread(game: Game, panel: Panel, thread: int | None) -> Panel:
    """Take out every mention of someone outside a private thread, which would bring them into it."""
    if thread is None:
        return panel
    inside = game.inside(thread)

    def unnamed(each: Row) -> Row:
        parts = [_OUTSIDER if isinstance(part, Person) and part.user not in inside else part for part in each.parts]
        return replace(each, parts=parts)

    sections = [replace(section, rows=list(map(unnamed, section.rows))) for section in panel.sections]
    return replace(panel, sections=sections, calls=[user for user in panel.calls if user in inside])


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


def letter(game: Game, call: Call) -> Panel:
    """Return a call as a direct message: with its card, since the reader can't go to it."""
    opening = Section("", [row(game.campaign.name, call.text)])
    panel = card(game, call.card, direct=True) if call.card else None
    if not panel:
        return Panel("", [opening], Tone.OFFER, choices=call.steps)
    steps = [step for step in call.steps if step.verb != "card"]
    return replace(panel, sections=[opening, *panel.sections], choices=[*steps, *panel.choices])


def present(game: Game, call: Call) -> list[int]:
    """Return those of a call's people who may be mentioned beside its card."""
    thread = venue(game, call.card)
    return [user for user in call.users if thread is None or user in game.inside(thread)]


def sort_calls(game: Game, *, reached: bool) -> tuple[list[Call], list[Call]]:
    """Return the calls that go with this action's news, if that has `reached` a channel, and those that go apart."""
    here, apart = [], []
    for call in game.calls:
        with_the_news = reached and not call.private and venue(game, call.card) == game.venue
        users = present(game, call) if with_the_news else []
        here.append(replace(call, users=users))
        apart.append(replace(call, users=[user for user in call.users if user not in users]))
    # A new card calls by itself, but only on those who are where it is posted.
    for key in (key for key in game.posts if venue(game, key)):
        panel = card(game, key, direct=True)
        call = Call([user for user in panel.calls if user != game.user] if panel else [], "This waits on you.", key)
        users = present(game, call) if reached else []
        apart.append(replace(call, users=[user for user in call.users if user not in users]))
    return [call for call in here if call.users], [call for call in apart if call.users]


def for_the_table(game: Game) -> Panel | None:
    """Return what everyone must hear of a private action. What a public card shows needs no telling."""
    told = [each for each in game.events if isinstance(each, News) and each.everyone and not each.card]
    if game.audience is None or not told:
        return None
    return Panel("", [Section("", [line(each.text) for each in told])])


def news(game: Game, shown: Collection[int], calls: Sequence[Call] = ()) -> Panel | None:
    """Return what this action's audience should hear beyond the cards that are `shown` to it."""
    told = [each for each in game.events if isinstance(each, News) and each.spoken]
    told = [each for each in told if each.aloud or each.card not in shown]
    if game.audience is not None:
        told = [each for each in told if not each.everyone or each.card]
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


def private(game: Game, *, in_full: bool, with_card: bool) -> Panel | None:
    """Return what is for the actor alone: their secrets, `in_full` the news as well, or a card that has no channel."""
    if with_card and game.about:
        return card(game, game.about.id, direct=True)
    secrets = [each.text for each in game.events if isinstance(each, Secret) and game.viewer.knows(each.to)]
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
