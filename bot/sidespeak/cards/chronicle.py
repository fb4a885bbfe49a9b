"""The journal in plain sentences, and the recap of a game session."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from sidespeak_rules.audience import EVERYONE
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.journal import News, Tally
from sidespeak_rules.mechanics import people
from sidespeak_rules.panel import Panel, Person, Row, Section, Step, Tone, aside, line, notice, row
from sidespeak_rules.text import count, shorten

_PAGE, _PAGE_LENGTH = 15, 2800  # entries, and characters that are sure to fit one message
_MOMENTS = 8


@dataclass(frozen=True)
class Passage:
    number: int
    at: int
    text: str
    by: int | None = None  # set where no character says who it was


@dataclass(frozen=True)
class Chronicle:
    title: str
    sessions: list[int]
    passages: list[Passage]


def passages(
    game: Game, session: int | None, character: Character | None, before: int | None = None
) -> Iterator[Passage]:
    """Yield what the user may read, newest first."""
    starts = game.campaign.sessions
    first, last, viewer = 1, None, game.viewer
    if session is not None:
        if not 1 <= session <= len(starts):
            raise Refused(f"There is no game session {session}: this campaign has had {len(starts)}.")
        first, last = starts[session - 1], starts[session] - 1 if session < len(starts) else None
    seated = {game.campaign.gm, *(one.player for one in game.docs.roster())}
    for entry in game.history.newest_first(first, last if before is None else before - 1):
        text = entry.text_for(viewer)
        # By the name as written, so that what a character did while unseen stays unconnected to them.
        about = (
            character is None
            or character.name in text
            or (character.id in entry.changed and not character.secret_sheet)
        )
        if text and about and entry.nature != "draft":
            by = entry.user if entry.nature == "final" and not entry.changed and entry.user not in seated else None
            yield Passage(entry.number, entry.at, text + (" (Undone.)" if entry.undone else ""), by)


def _title(game: Game, session: int | None, character: Character | None) -> str:
    return game.campaign.name + f" · session {session}" * bool(session) + (f" · {character.name}" if character else "")


def log(game: Game, session: int | None, character: Character | None, before: int | None = None) -> Panel:
    latest = list(islice(passages(game, session, character, before), _PAGE + 1))
    lengths = accumulate(len(each.text) for each in latest[:_PAGE])
    page = latest[: max(1, sum(length <= _PAGE_LENGTH for length in lengths))]
    rows = [_row(each) for each in reversed(page)]
    subject = character.id if character else 0
    steps = [Step("Earlier", "log", subject, f"{session or ''} {page[-1].number}")] if len(latest) > len(page) else []
    return notice(_title(game, session, character), *rows or [line("Nothing has happened yet.")], choices=steps)


def _row(passage: Passage) -> Row:
    if passage.by is None:
        return row(str(passage.number), passage.text)
    return row(str(passage.number), passage.text, " ", Person(passage.by))


def whole(game: Game, session: int | None, character: Character | None) -> Chronicle:
    return Chronicle(
        _title(game, session, character), game.campaign.sessions, list(passages(game, session, character))[::-1]
    )


def recap(game: Game) -> Panel:
    """Sum up the game session for everyone, from what happened in public."""
    campaign = game.campaign
    moments: dict[int, News] = {}
    tallies: dict[tuple[int, str], list[Tally]] = defaultdict(list)
    for entry in game.history.newest_first(campaign.sessions[-1] + 1, standing=True):
        for event in reversed(entry.events) if entry.audience is None else ():
            if isinstance(event, News):
                moments.setdefault(event.card or -len(moments) - 1, event)  # a card's last word stands
            elif isinstance(event, Tally) and not event.opening:
                tallies[event.character, event.what].append(event)
    big = [line(f"• {shorten(news.text, 160)}") for news in moments.values() if news.big][:_MOMENTS][::-1]
    party = [each for one in people.party(game) for each in _summary(one, tallies)]
    return Panel(
        f"Session {len(campaign.sessions)} is over",
        [
            Section("", [line("Now is the time to reword aspects, shift skills and spend Advances.")]),
            Section("Big moments", big),
            Section("The party", party),
        ],
        Tone.OFFER,
        campaign.name,
        [Step("Change my sheet", "edit", weight="main"), Step("Spend Advances", "advances")],
    )


def _summary(character: Character, tallies: dict[tuple[int, str], list[Tally]]) -> list[Row]:
    fate = tallies[character.id, "fate points"]
    earned = max(0, sum(each.amount for each in fate if (each.amount > 0) != each.reverses))
    spent = max(0, -sum(each.amount for each in fate if (each.amount < 0) != each.reverses))
    awarded = sum(each.amount for each in tallies[character.id, "advances"] if each.amount > 0)
    dice = [each.amount for each in tallies[character.id, "dice"]]
    rows = [
        row(character.name, f"{count(character.fate_points, 'fate point')} · {count(character.advances, 'Advance')}"),
        aside(f"Earned {count(earned, 'fate point')} and spent {spent}; awarded {count(awarded, 'Advance')}"),
    ]
    if dice:
        spread = f", from {min(dice):+} to {max(dice):+}" * (len(dice) > 1)
        rows.append(aside(f"Dice averaged {sum(dice) / len(dice):+.1f} over {count(len(dice), 'roll')}{spread}"))
    return rows + [aside(f"Carries {each}") for each in character.as_seen_by(EVERYONE).wounds.consequences]
