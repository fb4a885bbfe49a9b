"""One character's stat block, as people post them. Whatever is not used is listed, with the reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sidespeak.english import quote, shorten
from sidespeak.errors import Explained, in_words
from sidespeak.formats.characters import sheets
from sidespeak.formats.stat_blocks import entries, lines, minions, second_character, sorting, worked_out
from sidespeak.formats.stat_blocks.labels import Labels, is_an_empty_slot
from sidespeak.formats.stat_blocks.line import Line, titled
from sidespeak.formats.typed import catalog, gear_and_stunts, lists, ratings
from sidespeak.formats.typed.plain_data import Reader, number
from sidespeak_rules import Refused, limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Sheet, Stunt
from sidespeak_rules.text import TooLong, among, clean

LONGEST = 20_000

_MOST_EFFECTS = 12
_WHY = {
    "loose": "I can't tell what part of a sheet this is.",
    "link": "A sheet has no place for a link.",
    "second": "This looks like a second character, so I read no further. Send each by itself.",
}


@dataclass(frozen=True)
class StatBlock:
    sheet: Sheet  # its name is "" if none was found
    fate_points: int | None
    minions: tuple[int, int] | None  # the count and the quality
    unread: list[str]


def read(rules: Ruleset, text: str) -> StatBlock:
    if len(text) > LONGEST:
        raise Explained(f"That has {len(text):,} characters, and the limit is {LONGEST:,}. Send one character alone.")
    labels = Labels(rules)
    found = lines.read(labels, text)
    end = second_character.start(labels, found)
    block = _Block(rules, labels)
    for piece in sorting.into_parts(labels, found[:end]):
        block.take(piece)
    if rest := " ".join(line.typed for line in found[end:]):
        block.take(Line(rest, rest, "second"))
    return block.finish()


class _Block:
    """The sheet so far."""

    def __init__(self, rules: Ruleset, labels: Labels) -> None:
        self._rules = rules
        self._labels = labels
        self._sheet = Sheet("")
        self._room = limits.TEXT  # for the background
        self._fate_points: int | None = None
        self._minions: tuple[int, int] | None = None
        self._ratings = 0
        self._at = 0
        self._title: tuple[int, str] | None = None  # a first line, which is the name unless a label gives one
        self._worked_out: list[tuple[int, Line]] = []  # to compare with the finished sheet
        self._unread: list[tuple[int, str]] = []

    def take(self, line: Line) -> None:
        self._at += 1
        if any(map(str.isalpha, line.aside)) and not line.phase:
            self._leave(line.aside, "A sheet has no place for a remark on a heading.")
        if line.part in ("aspect", *sorting.LISTS):
            for entry in entries.split(line):
                with self._reading(entry.text):
                    self._entry(entry)
        elif line.text or line.part == "other":
            with self._reading(line.text if line.part == "skills" else line.typed):
                self._line(line)

    def finish(self) -> StatBlock:
        rules, sheet = self._rules, self._sheet
        if self._title and sheet.name:
            self._at = self._title[0]
            self._leave(self._title[1], f"The name is given as {sheet.name}.")
        elif self._title:
            sheet.name = self._title[1]
        aspects = sheet.all_aspects if set(sheet.aspects) == {UNSORTED} else sheet.aspects
        sheet.aspects = sheets.sheet(Reader(), rules, {"aspects": aspects}, Sheet("")).aspects
        sheet.skills = ratings.on_sheet(rules, sheet.skills)
        for at, line in self._worked_out:
            self._at = at
            with self._reading(line.typed):
                worked_out.compare(rules, sheet, line, self._labels.track(line))
        unread = [why for _, why in sorted(self._unread, key=lambda each: each[0])]
        return StatBlock(sheet, self._fate_points, self._minions, unread)

    def _leave(self, piece: str, why: str) -> None:
        self._unread.append((self._at, f"{quote(shorten(piece, limits.NAME))}: {why}"))

    @contextmanager
    def _reading(self, piece: str) -> Iterator[None]:
        try:
            yield
        except TooLong as refusal:
            self._leave(piece, f"The limit is {refusal.limit} characters.")
        except Refused as refusal:
            self._leave(piece, in_words(refusal))

    def _line(self, line: Line) -> None:
        match line.part:
            case "title":
                self._title = self._at, clean(self._fitted(line, limits.NAME), "name", limits.NAME)
            case "name" | "people" | "homeland" if not getattr(self._sheet, line.part):
                setattr(self._sheet, line.part, clean(line.text, line.part, limits.NAME))
            case "fate points" if self._fate_points is None:
                points, _, refresh = line.text.partition("/")
                self._fate_points = number(points.rstrip(").,;"), 0, limits.POINTS)
                if refresh:
                    self._worked_out.append((self._at, replace(line, part="refresh", text=refresh)))
            case "name" | "people" | "homeland" | "fate points":
                raise Explained("That was given already.")
            case "track" | "refresh":
                self._worked_out.append((self._at, line))
            case "skills":
                self._skills(line.text)
            case "background" | "story":
                self._prose(line)
            case "minions":
                self._group(line.text)
            case part if not is_an_empty_slot(line.typed):
                raise Explained(_WHY.get(part, "A sheet has no place for this."))

    def _skills(self, text: str) -> None:
        if self._ratings > limits.SHEET_SKILLS:
            raise Explained(f"The limit is {limits.SHEET_SKILLS} skills.")
        reader = Reader()
        found = ratings.read(reader, self._rules, text)
        self._ratings += len(found) + len(reader.errors)
        for error in dict.fromkeys(reader.errors):
            self._leave(text, error.removeprefix("skills: "))
        for typed, rank in found:
            with self._reading(f"{typed} {rank:+}"):
                skill = catalog.skill(self._rules, typed)
                if not among(typed, [skill]):  # a command takes the start of a word, but here it may be another skill
                    raise Explained(f"There is no skill called {quote(typed)}. Did you mean {skill}?")
                if (held := self._sheet.skills.setdefault(skill, rank)) != rank:
                    raise Explained(f"{skill} is {ladder.word(held)} already.")

    def _prose(self, line: Line) -> None:
        opens = line.gap or line.text != line.typed
        start = "" if not self._sheet.background else "\n\n" if opens else "\n"
        if line.bullet and line.text == line.typed:
            start += "- "
        kept, rest = _cut(line.text, self._room - len(self._sheet.background + start))
        if kept:
            self._sheet.background += start + kept
        if rest:
            self._room = 0
            self._leave(rest, f"A background holds {limits.TEXT} characters.")

    def _group(self, text: str) -> None:
        found = minions.find(text) or minions.find(f"{text} minions")
        if not found or self._minions or self._sheet.skills:
            raise Explained("Add these minions by themselves, written like 6 Fair minions.")
        self._minions = minions.read(found)

    def _entry(self, line: Line) -> None:
        rules, sheet = self._rules, self._sheet
        if line.part == "stunts":
            _require_room(titled(line)[0], [each.name for each in sheet.stunts], limits.STUNTS, "stunts")
            sheet.stunts.append(self._stunt(*titled(line)))
        elif line.part == "gear":
            _require_room("", [item.name for item in sheet.gear], limits.GEAR, "items")
            sheet.gear.append(
                gear_and_stunts.read_gear(rules, clean(self._fitted(line, limits.NAME), "item", limits.SENTENCE))
            )
        elif line.part == "languages":
            _require_room(line.text, sheet.languages, limits.LANGUAGES, "languages")
            sheet.languages.append(clean(self._fitted(line, limits.NAME), "language", limits.NAME))
        elif line.part == "talents":
            sheet.talents = self._checked("talents", [*sheet.talents, line.text]).talents
        else:
            aspect = clean(self._fitted(line, limits.ASPECT), "aspect", limits.ASPECT)
            _require_room(aspect, sheet.all_aspects, limits.ASPECTS, "aspects")
            sheet.aspects.setdefault(line.phase or UNSORTED, []).append(aspect)

    def _fitted(self, line: Line, limit: int) -> str:
        """Take just the title of an entry that explains itself, if the title is in bold or the whole is too long."""
        title, rest = titled(line)
        marked = line.lead and line.text[len(title) :].lstrip().startswith((":", ".", "-", "–", "—"))
        if not rest or not 0 < len(title) <= limit or not (marked or len(line.text) > limit):
            return line.text
        self._leave(rest, f"A sheet has no place for a remark on {quote(title)}.")
        return title

    def _checked(self, part: str, listed: list[object]) -> Sheet:
        reader = Reader()
        sheet = sheets.sheet(reader, self._rules, {part: listed}, Sheet("Anyone"), saved=True)
        if reader.errors:
            raise Explained(reader.errors[0].removeprefix(f"{part}: "))
        return sheet

    def _stunt(self, name: str, text: str) -> Stunt:
        """Keep as much of a stunt as `phrases.read_stunt` takes, so that the form can show it and read it back."""
        name, beside = _without_effects(name)
        text, after = _without_effects(text)
        if among(beside, self._rules.skills):
            name, beside = f"{name} ({beside})", ""
        bare, _, skill = name.removesuffix(")").rpartition(" (")
        if not text + beside + after and among(skill, self._rules.skills) and self._rules.stunt(bare):
            name = bare
        stunt = self._trial(clean(name, "name", limits.NAME), "", [])
        kept, rest = _cut(text, limits.STUNT_TEXT)
        try:
            stunt = self._trial(name, kept, [])
        except Refused:
            kept = kept.partition("[")[0].rstrip()
            stunt = self._trial(name, kept, [])
            self._leave(text[len(kept) :], f"Effects go in one pair of brackets, at the end of {name}.")
        else:
            if rest:
                self._leave(rest, f"The text of {name} holds {limits.STUNT_TEXT} characters.")
        taken: list[str] = []
        effects = lists.split(f"{beside};{after}", ",;")
        for effect in effects[:_MOST_EFFECTS]:
            with self._reading(effect):
                stunt = self._trial(name, kept, [*taken, effect])
                taken.append(effect)
        if effects[_MOST_EFFECTS:]:
            self._leave("; ".join(effects[_MOST_EFFECTS:]), f"{name} has too many effects.")
        return stunt

    def _trial(self, name: str, text: str, effects: list[str]) -> Stunt:
        brackets = f" [{'; '.join(effects)}]" if effects or text.endswith("]") else ""
        stunt = gear_and_stunts.read_stunt(self._rules, f"{name}: {text}{brackets}")
        if gear_and_stunts.read_stunt(self._rules, gear_and_stunts.write_stunt(stunt)) != stunt or not among(
            name, [stunt.name]
        ):
            raise Explained(f"Write it like Name: what it does [+2 {self._rules.first_attack}].")
        return self._checked("stunts", [*self._sheet.stunts, stunt]).stunts[-1]


def _without_effects(text: str) -> tuple[str, str]:
    if "[" not in text or not text.endswith(("]", "].")):
        return text, ""
    words, _, effects = text.removesuffix(".")[:-1].rpartition("[")
    return words.rstrip(), effects


def _require_room(name: str, held: list[str], limit: int, things: str) -> None:
    if len(held) >= limit:
        raise Explained(f"The limit is {limit} {things}.")
    if name and among(name, held):
        raise Explained("That is there twice.")


def _cut(text: str, room: int) -> tuple[str, str]:
    """Split text between words, into what fits and the rest."""
    kept = text if len(text) <= room else text[: max(0, room + 1)].rpartition(" ")[0]
    return kept, text[len(kept) :].strip()
