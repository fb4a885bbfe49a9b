"""The journal in plain sentences, and the recap of a game session."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from sidespeak.cards import taps
from sidespeak.cards.panel import Panel, Person, Row, Section, Step, Tone, aside, line, notice, row
from sidespeak.cards.words.campaigns import told
from sidespeak.english import count, dotted, sentence, shorten
from sidespeak.errors import Explained
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.journal import Event, Tally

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
    table: Table, session: int | None, character: Character | None, before: int | None = None
) -> Iterator[Passage]:
    """Yield what the user may read, newest first."""
    starts = table.campaign.sessions
    first, last, viewer = 1, None, table.viewer
    if session is not None:
        if not 1 <= session <= len(starts):
            raise Explained(f"There is no game session {session}: this campaign has had {len(starts)}.")
        first, last = starts[session - 1], starts[session] - 1 if session < len(starts) else None
    seated = {table.campaign.gm, *(one.player for one in table.docs.roster())}
    for entry in table.docs.keeper.entries(first, last if before is None else before - 1):
        events = entry.told(viewer)
        text, about = told(events), character is None or any(event.concerns(character.id, viewer) for event in events)
        if text and about and entry.nature != "draft":
            by = entry.user if entry.nature == "final" and not entry.changed and entry.user not in seated else None
            yield Passage(entry.number, entry.at, text + (" (Undone.)" if entry.undone else ""), by)


def _title(table: Table, session: int | None, character: Character | None) -> str:
    return dotted(table.campaign.name, f"session {session}" if session else "", character.name if character else "")


def log(table: Table, session: int | None, character: Character | None, before: int | None = None) -> Panel:
    latest = list(islice(passages(table, session, character, before), _PAGE + 1))
    lengths = accumulate(len(each.text) for each in latest[:_PAGE])
    page = latest[: max(1, sum(length <= _PAGE_LENGTH for length in lengths))]
    rows = [_row(each) for each in reversed(page)]
    steps = []
    if len(latest) > len(page):
        steps.append(Step("Earlier", taps.OpenLog(page[-1].number, session, character.id if character else None)))
    return notice(_title(table, session, character), *rows or [line("Nothing has happened yet.")], choices=steps)


def _row(passage: Passage) -> Row:
    if passage.by is None:
        return row(str(passage.number), passage.text)
    return row(str(passage.number), passage.text, " ", Person(passage.by))


def whole(table: Table, session: int | None, character: Character | None) -> Chronicle:
    return Chronicle(
        _title(table, session, character), table.campaign.sessions, list(passages(table, session, character))[::-1]
    )


def recap(table: Table) -> Panel:
    """Sum up the game session for everyone, from what happened in public."""
    campaign = table.campaign
    moments: dict[int, Event] = {}
    tallies: dict[tuple[int, str], list[Tally]] = defaultdict(list)
    for entry in table.docs.keeper.entries(campaign.sessions[-1] + 1, standing=True):
        if entry.audience is not None:
            continue
        for event in reversed(entry.told(EVERYONE)):
            moments.setdefault(event.card or -len(moments) - 1, event)  # a card's last word stands
        for tally in (each for each in entry.tallies if not each.opening):
            tallies[tally.character, tally.what].append(tally)
    big = [line(f"• {shorten(sentence(event.text), 160)}") for event in moments.values() if event.big][:_MOMENTS][::-1]
    advances = table.rules.has("advances")
    steps = [Step("Change my sheet", taps.OpenEditor(), "main")]
    if advances:
        steps.append(Step("Spend Advances", taps.OpenAdvances()))
    changes = "reword aspects, shift skills and spend Advances" if advances else "reword aspects and shift skills"
    party = [each for one in people.party(table) for each in _summary(one, tallies, advances=advances)]
    return Panel(
        f"Session {len(campaign.sessions)} is over",
        [
            Section("", [line(f"Now is the time to {changes}.")]),
            Section("Big moments", big),
            Section("The party", party),
        ],
        Tone.OFFER,
        campaign.name,
        steps,
    )


def _summary(character: Character, tallies: dict[tuple[int, str], list[Tally]], *, advances: bool) -> list[Row]:
    fate = tallies[character.id, "fate points"]
    earned = max(0, sum(each.amount for each in fate if (each.amount > 0) != each.reverses))
    spent = max(0, -sum(each.amount for each in fate if (each.amount < 0) != each.reverses))
    awarded = sum(each.amount for each in tallies[character.id, "advances"] if each.amount > 0)
    dice = [each.amount for each in tallies[character.id, "dice"]]
    held, flow = count(character.fate_points, "fate point"), f"Earned {count(earned, 'fate point')} and spent {spent}"
    if advances:
        held, flow = f"{held} · {count(character.advances, 'Advance')}", f"{flow}; awarded {count(awarded, 'Advance')}"
    rows = [row(character.name, held), aside(flow)]
    if dice:
        spread = f", from {min(dice):+} to {max(dice):+}" if len(dice) > 1 else ""
        rows.append(aside(f"Dice averaged {sum(dice) / len(dice):+.1f} over {count(len(dice), 'roll')}{spread}"))
    carried = character.as_seen_by(EVERYONE).wounds.consequences
    return rows + [aside(f"Carries {each.name} ({each.severity})") for each in carried]
