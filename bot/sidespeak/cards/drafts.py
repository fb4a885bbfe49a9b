"""The drafts that are kept, and the sheet that already waits."""

from sidespeak_rules import limits
from sidespeak_rules.game import Game
from sidespeak_rules.panel import Menu, Option, Panel, Person, Section, Step, Tone, aside, line, notice, row
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheets import drafts
from sidespeak_rules.text import count, shorten
from sidespeak_rules.views import sheet

_MENU = 25


def title(draft: Draft) -> str:
    name = shorten(drafts.fields(draft)["name"], limits.NAME) or "Unnamed"
    return name if draft.character is None else f"A change to {name}"


def listing(game: Game) -> Panel:
    """List the user's drafts, or for the GM everyone's, the oldest first."""
    kept = [one for one in game.docs.every(Draft) if game.is_gm or one.author == game.user]
    if not kept:
        return notice("No drafts are kept", line("/character create or /character edit begins one."))
    rows = [
        row(f"{at}. {title(one)}", Person(one.author), " · sent back" if one.sent_back else "")
        for at, one in enumerate(kept[:_MENU], start=1)
    ]
    if len(kept) > _MENU:
        rows.append(aside(f"These are the oldest {_MENU}."))
    options = {one.id: Option(f"{at}. {title(one)}", str(one.id)) for at, one in enumerate(kept, start=1)}
    menus = [
        Menu(Step("Open one of mine", "draft"), [options[one.id] for one in kept if one.author == game.user][:_MENU]),
        Menu(Step("Discard one", "discarding"), list(options.values())[:_MENU]),
    ]
    return Panel(count(len(kept), "draft"), [Section("", rows)], menus=[menu for menu in menus if menu.options])


def confirm_discard(draft: Draft) -> Panel:
    steps = [Step("Keep it", "drafts", weight="main"), Step("Discard it", "discard", draft.id, weight="grave")]
    rows = row(title(draft), Person(draft.author)), line("Everything typed into it goes.")
    return notice("Discard this draft?", *rows, tone=Tone.OFFER, choices=steps)


def already_waiting(request: Request) -> Panel:
    name = request.sheet.name
    return Panel(
        f"{name} is waiting for the GM",
        sheet.body(request.sheet),
        Tone.OFFER,
        f"card {request.number}",
        [
            Step(f"Change {name}", "amend", request.id, weight="main"),
            Step("Make another character", "another", detail=str(request.player)),
        ],
    )
