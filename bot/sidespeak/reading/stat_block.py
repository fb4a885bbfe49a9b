"""One character's stat block, as people post them. Whatever is not used is listed, with the reason."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from sidespeak.english import count, quote, series, shorten
from sidespeak.errors import Explained, in_words
from sidespeak.reading import catalog, lists, pasted, phrases, ratings, sheets
from sidespeak.reading.data import Reader, number
from sidespeak.reading.pasted import BOLD, BOX, RANK, Line, is_prose, titled
from sidespeak_rules import Refused, limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Sheet, Stunt
from sidespeak_rules.text import TooLong, among, clean

LONGEST = 20_000
LONGEST_BACKGROUND = 4000

_LISTS = ("aspects", "stunts", "gear", "languages", "talents")
_MOST_EFFECTS = 12
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"(?P<count>\d{{1,4}}|{'|'.join(_COUNTS)})"
_QUALITY = rf"(?P<quality>{ratings.RANK})(?: quality)? minions?"
_GROUPS = (rf"{_COUNT}(?: ?[x×,])? {_QUALITY}", rf"{_QUALITY},? \(?[x×] ?{_COUNT}")
_WHY = {
    "loose": "I can't tell what part of a sheet this is.",
    "link": "A sheet has no place for a link.",
    "second": "This looks like a second character, so I read no further. Send each by itself.",
}


@dataclass(frozen=True)
class StatBlock:
    sheet: Sheet  # its name is "" if none was found
    background: str
    fate_points: int | None
    minions: tuple[int, int] | None  # the count and the quality
    unread: list[str]


def read(rules: Ruleset, text: str) -> StatBlock:
    if len(text) > LONGEST:
        raise Explained(f"That has {len(text):,} characters, and the limit is {LONGEST:,}. Send one character alone.")
    lines = pasted.lines(rules, text)
    end = pasted.second_character(rules, lines)
    block = _Block(rules)
    for piece in _pieces(pasted.Labels(rules), lines[:end]):
        block.take(piece)
    if rest := " ".join(line.typed for line in lines[end:]):
        block.take(Line(rest, rest, "second"))
    return block.finish()


def _pieces(labels: pasted.Labels, lines: list[Line]) -> list[Line]:
    """Give every line the part of the sheet that it belongs to, and join those that run on."""
    pieces: list[Line] = []
    heading = last = Line("")
    story = ""  # the phase that is being told of
    for line, after in pairwise([*lines, Line("")]):
        if line.part == "link":
            pieces.append(line)
            continue
        if _is_label(labels, heading, last, line):
            story = line.phase if line.part == "story" else story
            line.phase, line.alone = line.phase or story, True
            # What stands beside a phase is its title, if its aspects are listed beneath.
            if line.part == "aspects" and line.phase and line.text and not after.part and _is_nested(after, line):
                pieces.append(replace(line, part="story", text=line.typed))
                line.text = ""
            if line.part != "aspect" or not line.text or heading.part != "aspects":  # a trouble ends no list
                heading = line
            pieces.append(line)
        elif _is_under(labels, heading, last, line):
            line.text, line.part, line.phase, line.aside = line.typed, heading.part, heading.phase, ""
            if glue := _glue(last, line):
                last.text, last.typed, last.gap = last.text + glue + line.text, last.typed + glue + line.text, line.gap
                continue
            line.alone = last is heading and not heading.text and not line.bullet
            last.alone = last.text != last.typed
            pieces.append(line)
        else:
            untouched = len(pieces) < 9 and all(piece.part in ("loose", "background", "link") for piece in pieces)
            pieces += _unlabelled(labels, line, may_name=untouched and bool(line.level or not pieces))
            heading = replace(pieces[-1], text="") if pieces[-1].part == "skills" else Line("")
        last = pieces[-1]
    return pieces


def _is_label(labels: pasted.Labels, heading: Line, last: Line, line: Line) -> bool:
    if line.part and heading.part == "skills" and labels.is_skill(line.text or line.typed) and not line.level:
        in_a_column = RANK.fullmatch(last.text.split("\n")[0].rstrip(":")) and (last.gap or not line.gap)
        return bool(line.text) or line.typed.endswith(":") or not (in_a_column or last.text.endswith(","))
    return bool(line.part) and not (heading.part == "background" and line.part == "other" and line.text)


def _is_nested(line: Line, above: Line) -> bool:
    return line.indent > above.indent or (line.bullet and not above.bullet)


def _is_under(labels: pasted.Labels, heading: Line, last: Line, line: Line) -> bool:
    """Say whether a line with no label belongs to the heading above it."""
    part, text, nested = heading.part, line.typed, _is_nested(line, heading)
    if not part or 0 < line.level <= min(heading.level or BOLD, BOLD - 1):
        return False
    # In a list, “Great Resolve” may well be an aspect.
    if labels.are_ratings(text) and (part not in _LISTS or (not nested and re.search(r"[\d:]", text))):
        return part == "skills"
    if part in ("background", "story"):
        return True
    if heading.text and not nested and not last.text.endswith((",", ";")):
        return not line.gap and (part == "stunts" or (part == "skills" and not is_prose(text)))
    if part not in (*_LISTS, "skills"):
        return (last is heading and not heading.text) or (part in ("track", "other") and not line.gap)
    if nested or (last.bullet and not line.bullet and last is not heading):
        return nested
    if part == "stunts":
        return not (line.gap and is_prose(text) and titled(last)[1] and not titled(line)[1])
    if text.endswith(":") or (line.level and line.gap and not last.level):
        return False
    return not is_prose(text) or (part != "skills" and (last is heading or not line.gap) and len(text) <= limits.ASPECT)


def _glue(last: Line, line: Line) -> str:
    """Return what joins a line to the one before, if it is more of the same entry or row."""
    if last.part != line.part or not last.text or line.part not in (*_LISTS, "skills"):
        return ""
    if line.part == "skills":
        if RANK.fullmatch(line.text) and not RANK.search(last.text):  # each skill has its rank beneath it
            return " "
        return "\n" if RANK.match(last.text) and not RANK.search(line.text) else ""
    if last.text.endswith((",", ";")) and not line.bullet and not last.bullet:
        return " "
    if line.part != "stunts" or line.level or line.lead:
        return ""
    explains = not titled(line)[1] and (is_prose(line.text) or line.text[0] == "[")
    wrapped = line.text[0].islower() and last.text[0].isupper()
    if (last.bullet and line.indent > last.indent) or (not line.bullet and (explains or wrapped)):
        return " " if titled(last)[1] or last.text.endswith((":", ".")) else ": "
    return ""


def _unlabelled(labels: pasted.Labels, line: Line, *, may_name: bool) -> list[Line]:
    text = line.typed
    line = replace(line, text=text, aside="")
    if group := _group(text):
        title = text[: group.start()].strip()
        named = [Line(title, title, "title" if may_name else "loose")] if title else []
        return [*named, replace(line, part="minions")]
    title, rest = titled(line)
    if may_name and pasted.could_be_a_name(Line(title)) and not labels.is_skill(title) and not RANK.fullmatch(title):
        if labels.are_ratings(rest):
            return [Line(title, title, "title"), Line(rest, rest, "skills")]
        if is_prose(rest) and (line.lead or line.level):
            return [Line(title, title, "title"), replace(line, part="background")]
    if labels.are_ratings(text):
        return [replace(line, part="skills")]
    if may_name and pasted.could_be_a_name(replace(line, typed=text.replace(": ", " "), part="")):
        return [replace(line, part="title", text=text.rstrip(":" if text.endswith("r.") else ":."))]
    if re.fullmatch(rf"(?:{BOX}| )++", text):
        return [replace(line, part="track")]
    return [replace(line, part="background" if is_prose(text) else "loose")]


def _group(text: str) -> re.Match[str] | None:
    found = (re.search(rf"(?:^|[:(,–—-] ?){group}[).]*$", text, re.IGNORECASE) for group in _GROUPS)
    return next(filter(None, found), None) if len(text) < 200 else None


class _Block:
    """The sheet so far."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._sheet = Sheet("")
        self._background, self._room = "", LONGEST_BACKGROUND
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
        if line.part in ("aspect", *_LISTS):
            for entry in pasted.entries(line):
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
        labels = pasted.Labels(rules)
        for at, line in self._worked_out:
            self._at = at
            with self._reading(line.typed):
                _compare(rules, sheet, line, labels.track(line))
        unread = [why for _, why in sorted(self._unread, key=lambda each: each[0])]
        return StatBlock(sheet, self._background, self._fate_points, self._minions, unread)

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
                self._worked_out += [(self._at, replace(line, part="refresh", text=refresh))] if refresh else []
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
            case part if not pasted.is_an_empty_slot(line.typed):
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
        start = "" if not self._background else "\n\n" if opens else "\n"
        start += "- " if line.bullet and line.text == line.typed else ""
        kept, rest = _cut(line.text, self._room - len(self._background + start))
        self._background += start + kept if kept else ""
        if rest:
            self._room = 0
            self._leave(rest, f"A background holds {LONGEST_BACKGROUND} characters.")

    def _group(self, text: str) -> None:
        found = _group(text) or _group(f"{text} minions")
        if not found or self._minions or self._sheet.skills:
            raise Explained("Add these minions by themselves, written like 6 Fair minions.")
        many = found["count"].lower()
        size = _COUNTS.index(many) + 1 if many in _COUNTS else int(many)
        quality = limits.within(ratings.rank(found["quality"]), "quality of minions", ladder.AVERAGE, ladder.GOOD)
        self._minions = limits.within(size, "number of minions", 1, limits.MINIONS), quality

    def _entry(self, line: Line) -> None:
        rules, sheet = self._rules, self._sheet
        if line.part == "stunts":
            _require_room(titled(line)[0], [each.name for each in sheet.stunts], limits.STUNTS, "stunts")
            sheet.stunts.append(self._stunt(*titled(line)))
        elif line.part == "gear":
            _require_room("", [item.name for item in sheet.gear], limits.GEAR, "items")
            sheet.gear.append(phrases.read_gear(rules, clean(self._fitted(line, limits.NAME), "item", limits.SENTENCE)))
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

    def _checked(self, part: str, entries: list[object]) -> Sheet:
        reader = Reader()
        sheet = sheets.sheet(reader, self._rules, {part: entries}, Sheet("Anyone"))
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
        kept, rest = _cut(text, limits.SENTENCE)
        try:
            stunt = self._trial(name, kept, [])
        except Refused:
            kept = kept.partition("[")[0].rstrip()
            stunt = self._trial(name, kept, [])
            self._leave(text[len(kept) :], f"Effects go in one pair of brackets, at the end of {name}.")
        else:
            if rest:
                self._leave(rest, f"The text of {name} holds {limits.SENTENCE} characters.")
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
        stunt = phrases.read_stunt(self._rules, f"{name}: {text} [{'; '.join(effects)}]")
        if phrases.read_stunt(self._rules, phrases.write_stunt(stunt)) != stunt or not among(name, [stunt.name]):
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


def _compare(rules: Ruleset, sheet: Sheet, line: Line, track: str | None) -> None:
    """Refuse a refresh or a row of boxes that says more than the sheet already does."""
    text = line.text.rstrip(".,;")
    if line.part == "refresh":
        if number(text.rstrip(")"), 0, limits.POINTS) != rules.refresh(sheet):
            raise Explained(f"Here this sheet has a refresh of {rules.refresh(sheet)}.")
        return
    stated = re.fullmatch(r"\(?(\d{1,2})(?: boxes)?\)?", text)
    box = rf"{BOX}|\b[1-9]\d?\b"
    drawn = re.sub(r" \(\d{1,2}\)$", "", text)
    if not stated and re.sub(box, "", drawn).strip(" ,-"):
        raise Explained("I take only empty boxes. A new character starts unhurt.")
    sizes = {each: rules.boxes(sheet, each) for each in ([track] if track else rules.tracks)}
    if (int(stated[1]) if stated else len(re.findall(box, drawn))) not in sizes.values():
        has = series(count(size, f"{each} box", f"{each} boxes") for each, size in sizes.items())
        raise Explained(f"Here this sheet has {has}.")
