"""Finding the help that someone asks for: a page of the rules, a skill or a command."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sidespeak.english import dotted, quote, series
from sidespeak.errors import Explained
from sidespeak.features.campaigns import views as campaign_views
from sidespeak.features.help import list_of_pages
from sidespeak.features.help import taps as help_taps
from sidespeak.features.help.list_of_pages import pages_for
from sidespeak.features.rolls import help as roll_help
from sidespeak.features.rulesets import views as ruleset_views
from sidespeak.features.shared.help_page import game_has, to_try
from sidespeak.formats.typed.names import candidates, match
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Command, Menu, MenuItem, Option, Panel, Row, Section, aside, clickable, line, notice, row
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.text import among, fold


@dataclass(frozen=True)
class Usage:
    """One slash command as the help shows it: its name, description and options, and the topics that it plays."""

    command: str
    does: str
    options: Mapping[str, str]
    topics: Sequence[type[Topic]]


def _lacking(rules: Ruleset, topics: Sequence[type[Topic]]) -> str:
    """Say what the game lacks if it has none of these topics, or else return nothing."""
    if not topics or any(game_has(rules, topic) for topic in topics):
        return ""
    return f"{rules.name} has no {ruleset_views.topic_name(topics[0])}"


def _page_names(rules: Ruleset) -> list[str]:
    return [name for name, each in pages_for(rules).items() if not _lacking(rules, each.topics)]


def _listed(usages: Sequence[Usage], rules: Ruleset) -> list[Usage]:
    """Return the commands that the game has, or that the GM could switch on in its ruleset."""

    def could_have(topic: type[Topic]) -> bool:
        return game_has(rules, topic) or bool(topic.feature and not rules.has(topic.feature))

    return [usage for usage in usages if not usage.topics or any(map(could_have, usage.topics))]


def _command_names(usages: Sequence[Usage]) -> list[str]:
    groups = (f"/{usage.command.split()[0]}" for usage in usages)
    return list(dict.fromkeys([*groups, *(f"/{usage.command}" for usage in usages)]))


def _synonyms(rules: Ruleset) -> dict[str, str]:
    """Map each other word that people search for to the page or skill that it means."""
    words = {word: name for name, each in pages_for(rules).items() for word in each.words.split(", ")}
    words |= dict.fromkeys(rules.tracks, "Stress and consequences")
    words |= dict.fromkeys(rules.creation.aspects, "Making a character")
    words |= {theirs: ours[0] for theirs, ours in rules.other_names.items() if not among(theirs, words)}
    return words | {item.name: "Gear" for item in rules.gear}


def suggestions(usages: Sequence[Usage], rules: Ruleset, typed: str) -> list[Option]:
    """Return the topics for autocomplete, including those that the typed text is another word for."""
    names = [*_page_names(rules), "Commands", *_command_names(_listed(usages, rules)), *rules.skills]
    others = _synonyms(rules)
    meant = {others[word]: word for word in reversed(candidates(typed, list(others))) if others[word] in names}
    found = [Option(f"{name} ({word})", name) for name, word in meant.items() if fold(typed) not in fold(name)]
    return [*(Option(name, name) for name in names), *found]


def about(topic: str | None, usages: Sequence[Usage], rules: Ruleset, *, started: bool) -> Panel:
    """Show the help for a typed topic, which may be a page, a skill or a command.

    `started` says whether the channel has a campaign.
    """
    return clickable(_about(topic, usages, rules, started=started))


def _about(topic: str | None, usages: Sequence[Usage], rules: Ruleset, *, started: bool) -> Panel:
    """Show the help for a page, a skill or a command, or the first page if there is no topic."""
    found = None if topic is None else _resolve_topic(topic, usages, rules)
    if found is None or found in pages_for(rules):
        return page(found, usages, rules, started=started)
    if found in rules.skills:
        return Panel(found, [Section("", roll_help.skill_rows(rules, found))], menus=[_menu(rules)])
    if found == "Commands":
        listed = _command_names(_listed(usages, rules))
        names = [part for name in listed if " " not in name for part in (Command(name), " ")]
        return notice("Commands", line(*names), aside("Give /help any of them as its topic."))
    within = [usage for usage in usages if found in (f"/{usage.command}", f"/{usage.command.split()[0]}")]
    within = _listed(within, rules) or within
    if lacks := next(filter(None, (_lacking(rules, usage.topics) for usage in within)), ""):
        return notice(found, line(f"{lacks}, so it has no use."))
    if within[1:]:
        return notice(found, *(to_try(f"/{usage.command}", usage.does) for usage in within))
    options = [row(name, does) for name, does in within[0].options.items()]
    return Panel(found, [Section("", [to_try(found, within[0].does)]), Section("Options", options)])


def _resolve_topic(topic: str, usages: Sequence[Usage], rules: Ruleset) -> str:
    """Return the page, skill or command that a typed topic means.

    A whole name wins, then another word for a page, and then the start of a name.
    """
    commands, others, all_pages = _command_names(usages), _synonyms(rules), list(pages_for(rules))
    if topic.strip().startswith("/"):
        return match(topic, commands, "command")
    names = [*all_pages, "Commands", *commands]
    for known in ({name: name for name in (*rules.skills, *names)}, others):
        if found := [meant for word, meant in known.items() if fold(word) == fold(topic)]:
            return found[-1]
    if len(pages := candidates(topic, all_pages)) == 1 and fold(pages[0]).startswith(fold(topic)):
        return pages[0]
    if candidates(topic, names):
        return match(topic, names, "help topic")
    if candidates(topic, list(rules.skills)):
        return match(topic, list(rules.skills), terms_for(rules).skill)
    meant = list(dict.fromkeys(others[word] for word in candidates(topic, list(others))))
    if meant[1:]:
        raise Explained(f"{quote(topic)} could be under {series(meant, 'or')}. Pick one.")
    return meant[0] if meant else match(topic, names, "help topic")


def _menu(rules: Ruleset) -> Menu:
    return Menu("More help", [MenuItem(name, help_taps.OpenHelp(name)) for name in _page_names(rules)])


def _without_lacking_commands(rows: Iterable[Row], usages: Sequence[Usage], rules: Ruleset) -> list[Row]:
    """Leave out each row that shows a command that the game lacks."""
    lacking = tuple(f"/{usage.command} " for usage in usages if _lacking(rules, usage.topics))
    return [
        each
        for each in rows
        if not any(isinstance(part, Command) and f"{part.text} ".startswith(lacking) for part in each.parts)
    ]


def page(topic: str | None, usages: Sequence[Usage], rules: Ruleset, *, started: bool = True) -> Panel:
    """Show one help page, or the first page if the topic is not the name of one."""
    wanted = pages_for(rules).get(topic or "")
    rows = _without_lacking_commands(wanted.rows(rules) if wanted else list_of_pages.start(rules), usages, rules)
    if not (topic and wanted):
        if not started:
            rows.append(aside("There is no campaign here yet. Someone with Manage Channels runs /campaign start."))
        subtitle = dotted(rules.name, f"/help topic explains any rule, {terms_for(rules).skill} or command")
        return Panel("Get rolling", [Section("", rows)], subtitle=subtitle, menus=[_menu(rules)])
    if lacks := _lacking(rules, wanted.topics):
        return Panel(topic, [Section("", [line(f"{lacks}.")])], menus=[_menu(rules)])
    sections = [Section("", rows), Section("At this table", campaign_views.setting_rows(rules, wanted.settings))]
    return clickable(Panel(topic, sections, subtitle=rules.name, menus=[_menu(rules)]))
