"""The guided builder: one panel that adds everything up, and a form for each part of the sheet."""

from sidespeak_rules import catalog, ladder, limits
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import proposals
from sidespeak_rules.panel import Field, Form, Menu, Option, Panel, Section, Step, Tone, aside, line, row
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheets import creation, drafts, phrases
from sidespeak_rules.text import count, series
from sidespeak_rules.views import request, sheet

PARTS = {"who": "Name and talents", "aspects": "Aspects", "skills": "Skills", "gear": "Gear and stunts"}


def as_request(draft: Draft) -> tuple[Request, list[str]]:
    read, errors = drafts.sheet_of(draft)
    return Request(
        id=0, author=draft.author, player=draft.player, sheet=read, character=draft.character, base=draft.start
    ), errors


def panel(game: Game, draft: Draft) -> Panel:
    asked, errors = as_request(draft)
    asked.priced = not game.is_gm
    proposal = proposals.weigh(game, asked)
    so_far = proposal.after
    errors += filter(None, [proposal.obstacle])
    rows = [row("The GM says", draft.sent_back)] * bool(draft.sent_back)
    rows += [row("⚠️", text[:1].upper() + text[1:]) for text in (*errors, *proposal.problems)[:15]]
    rows.append(row("Skill points", f"{so_far.points}/{creation.point_allowance(so_far)}"))
    rows.append(row("Aspects", f"{10 - creation.unwritten_aspects(so_far)}/10"))
    rows += [row("Cost", count(proposal.cost, "Advance"))] * bool(proposal.cost)
    rows.append(line(sheet.derived(so_far, game.settings)))
    if not so_far.talents and max(so_far.rank("Mystic Lore"), so_far.rank("Tinkerer")) >= ladder.GREAT:
        rows.append(aside("Skills alone make nobody a magus or a Tinkerer: pick the talent under Name and talents."))
    rows += [row("Companion", one.name) for one in draft.companions]
    rows += map(aside, creation.remarks(so_far))
    unfinished = creation.unfinished(so_far)
    rows += [aside(f"{series(unfinished)}: that is allowed, and you can fill them in later.")] * bool(unfinished)
    shown = (
        [Section("Changes", request.differences(proposal.before, so_far))] if proposal.before else sheet.body(so_far)
    )

    done: dict[str, object] = {
        "who": so_far.name,
        "aspects": so_far.aspects,
        "skills": so_far.skills,
        "gear": so_far.gear or so_far.stunts,
    }
    done["skills"] = done["skills"] and not any(
        "skill" in text.lower() or "Columns" in text for text in (*errors, *proposal.problems)
    )
    rows += [aside(f"The skills are {series(catalog.SKILLS)}.")] * (not done["skills"])
    todo = next((part for part in PARTS if not done[part]), None)
    parts = [Step(label, "part", draft.id, part, "main" if part == todo else "plain") for part, label in PARTS.items()]
    send = "Finish" if game.is_gm else "Send to the GM"
    if proposal.problems:
        send = "Finish with an exception" if game.is_gm else "Ask the GM for an exception"
    spreads = [Option(name, name, ", ".join(skills.split(", ")[:3]) + "…") for name, skills in drafts.SPREADS.items()]
    return Panel(
        so_far.name or "A new character",
        [Section("", rows), *shown],
        Tone.FAILURE if errors or proposal.problems else Tone.OFFER,
        " · ".join(filter(None, [sheet.origins(so_far), "draft saved"])),
        parts,
        [Menu(Step("Start the skills from a ready spread", "spread", draft.id), spreads)] * (not so_far.skills),
        [
            *[
                Step(
                    send,
                    "submit",
                    draft.id,
                    "y" * bool(proposal.problems),
                    "plain" if todo or proposal.problems else "main",
                )
            ]
            * (not errors),
            *[Step("Bought aspects", "part", draft.id, "bought")] * (draft.character is not None),
            Step("Discard", "discarding", draft.id),
        ],
    )


def form(game: Game, draft: Draft, part: str, step: Step) -> Form:
    typed = drafts.fields(draft)

    def field(key: str, label: str, hint: str = "", limit: int = 4000, *, long: bool = False) -> Field:
        return Field(key, label, hint, typed[key], limit, long, required=key == "name")

    def choice(key: str, label: str, options: list[Option]) -> Field:
        return Field(key, label, "Pick any, or none", typed[key], options=options)

    talents = [
        Option("Physical magus", "physical magus", "5 refresh. Prepares works of art, and casts only with them"),
        Option("Somatic magus", "somatic magus", "5 refresh. Sings or dances, and may cast unprepared"),
        Option("Tinkerer", "tinkerer", f"{game.settings.tinkerer_refresh} refresh. Starts with toys"),
    ]
    gear = [Option(item.name, item.name, ", ".join(phrases.gear_traits(item))) for item in catalog.GEAR]
    examples = ("Weapons", "Athletics, Alertness", "Endurance, Fists, Resolve", "Four skills…", "Five skills…")
    fields = {
        "who": [
            field("name", "Name", limit=limits.NAME),
            field("people", "People", "Human", limits.NAME),
            field("homeland", "Homeland", limit=limits.NAME),
            choice("talents", "Talents", talents),
            field(
                "languages",
                "Extra languages, up to your Academics",
                "One to a line. Sidespeak and your own are free",
                long=True,
            ),
        ],
        "aspects": [
            field("homeland-aspects", "Two from your homeland, one to a line", "Child of the Reef Towns", long=True),
            field("training-aspects", "Two from your early training", long=True),
            field("profession-aspects", "Two from your profession", long=True),
            field("other-aspects", "Four of any kind", long=True),
            field("wild-talents", "Which of them are Wild Talents, if any?", "A first word is enough", long=True),
        ],
        "bought": [field("bought-aspects", "Aspects bought with Advances, one to a line", long=True)],
        "skills": [
            field(key, f"{key.title()}: {count(rank, 'point')} each", example)
            for (key, rank), example in zip(drafts.RANK_FIELDS.items(), examples, strict=True)
        ],
        "gear": [
            choice("catalog", "From the catalog", gear),
            field("gear", "Other gear, one to a line", "Spyglass\nClockwork Crab (toy)", long=True),
            field("stunts", "Stunts, one to a line", "Riposte: a quick answer [+1 Weapons; once per scene]", long=True),
            *[field("more-stunts", "More stunts", long=True)] * bool(typed["more-stunts"]),
        ],
    }
    return Form(step, fields[part])
