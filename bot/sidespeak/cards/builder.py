"""The guided builder: one panel that adds everything up, and a form for each part of the sheet."""

from collections.abc import Iterator

from sidespeak.cards import differences, taps
from sidespeak.cards import sheet as sheet_view
from sidespeak.cards.panel import Field, Form, Item, Menu, Option, Panel, Row, Section, Step, Tone, aside, line, row
from sidespeak.cards.words import Voice
from sidespeak.english import count, dotted, series
from sidespeak.reading import catalog, drafts, phrases, remarks
from sidespeak_rules import limits
from sidespeak_rules.characters import creation, drafting, pricing
from sidespeak_rules.characters.pricing import Proposal
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets.ruleset import Ruleset
from sidespeak_rules.state.request import Draft
from sidespeak_rules.state.sheet import BOUGHT

PARTS = {"who": "Name and talents", "aspects": "Aspects", "skills": "Skills", "gear": "Gear and stunts"}
_OF_SKILLS = ("points", "cap", "floor", "column", "ranks kept")


def panel(table: Table, draft: Draft) -> Panel:
    rules, voice, (read, errors) = table.rules, Voice(table, table.viewer), drafts.sheet_of(draft)
    proposal = pricing.weigh(table, drafting.as_request(table, draft, read))
    so_far, problems = proposal.after, proposal.problems
    if proposal.obstacle:
        errors.append(voice.say(proposal.obstacle))
    skills_are_wrong = any(error.startswith("skills:") for error in errors) or any(
        problem.rule in _OF_SKILLS for problem in problems
    )
    done = {
        "who": bool(so_far.name),
        "aspects": bool(so_far.aspects),
        "skills": bool(so_far.skills) and not skills_are_wrong,
        "gear": bool(so_far.gear or so_far.stunts),
    }
    todo = next((part for part in PARTS if not done[part]), None)
    rows = [] if draft.sent_back is None else [row("The GM says", draft.sent_back or "Not as it stands.")]
    rows += [row("⚠️", text[:1].upper() + text[1:]) for text in [*errors, *map(voice.say, problems)][:15]]
    rows += _totals(rules, draft, proposal)
    if not done["skills"]:
        rows.append(aside(f"The skills are {series(rules.skills)}."))
    shown = sheet_view.body(rules, so_far)
    if proposal.before:
        shown = [Section("Changes", differences.of_sheets(proposal.before, so_far))]
    tools = [] if errors else [_finishing(table, draft, exception=bool(problems), ready=todo is None)]
    if draft.character is not None:
        tools.append(Step("Bought aspects", taps.OpenPart(draft.id, BOUGHT)))
    tools.append(Step("Discard", taps.AskToDiscard(draft.id)))
    spreads = [
        Item(name, taps.UseSpread(draft.id, name), ", ".join(skills.split(", ")[:3]) + "…")
        for name, skills in drafts.SPREADS.items()
    ]
    return Panel(
        so_far.name or "A new character",
        [Section("", rows), *shown],
        Tone.FAILURE if errors or problems else Tone.OFFER,
        dotted(sheet_view.origins(so_far), "draft saved"),
        [
            Step(label, taps.OpenPart(draft.id, part), "main" if part == todo else "plain")
            for part, label in PARTS.items()
        ],
        [] if so_far.skills else [Menu("Start the skills from a ready spread", spreads)],
        tools,
    )


def _totals(rules: Ruleset, draft: Draft, proposal: Proposal) -> Iterator[Row]:
    sheet, room = proposal.after, sum(rules.creation.aspects.values())
    yield row("Skill points", f"{sheet.points}/{creation.point_allowance(rules, sheet)}")
    yield row("Aspects", f"{room - creation.unwritten_aspects(rules, sheet)}/{room}")
    if proposal.cost:
        yield row("Cost", count(proposal.cost, "Advance"))
    yield line(sheet_view.derived(rules, sheet))
    if not sheet.talents and max(sheet.rank(rules.uses.preparing), sheet.rank(rules.uses.alarm)) >= ladder.GREAT:
        yield aside("Skills alone make nobody a magus or a Tinkerer: pick the talent under Name and talents.")
    yield from (row("Companion", one.name) for one in draft.companions)
    yield from map(aside, remarks.on(sheet))
    if unfinished := sheet_view.unfinished(rules, sheet):
        yield aside(f"{unfinished}: that is allowed, and you can fill them in later.")


def _finishing(table: Table, draft: Draft, *, exception: bool, ready: bool) -> Step:
    tap = taps.FinishDraft(draft.id, exception)
    if exception:
        return Step("Finish with an exception" if table.is_gm else "Ask the GM for an exception", tap)
    return Step("Finish" if table.is_gm else "Send to the GM", tap, "main" if ready else "plain")


def form(table: Table, draft: Draft, part: str) -> Form:
    typed = drafts.fields(draft)

    def field(key: str, label: str, hint: str = "", limit: int = 4000, *, long: bool = False) -> Field:
        return Field(key, label, hint, typed[key], limit, long, required=key == "name")

    def choice(key: str, label: str, options: list[Option]) -> Field:
        return Field(key, label, "Pick any, or none", typed[key], options=options)

    talents = [
        Option("Physical magus", "physical magus", "5 refresh. Prepares works of art, and casts only with them"),
        Option("Somatic magus", "somatic magus", "5 refresh. Sings or dances, and may cast unprepared"),
        Option("Tinkerer", "tinkerer", f"{table.rules.settings.tinkerer_refresh} refresh. Starts with toys"),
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
        ],
    }
    if typed["more-stunts"]:
        fields["gear"].append(field("more-stunts", "More stunts", long=True))
    if not draft.id:
        return Form("A new character", taps.SaveFirstPart(draft.player), fields[part])
    return Form(PARTS.get(part, "Bought aspects"), taps.SavePart(draft.id, part), fields[part])
