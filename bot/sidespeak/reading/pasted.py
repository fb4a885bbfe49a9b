"""A pasted stat block as plain lines, each with what its label announces, such as aspects or gear."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, zip_longest

from sidespeak.reading import lists, ratings
from sidespeak_rules.state.character import SEVERITIES
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED
from sidespeak_rules.text import among, fold, tidy

RANK = re.compile(ratings.RANK, re.IGNORECASE)
BOX = r"\[ ?\d{0,2} ?\]|\( ?\)|[Oo0□☐○◯◻⬜❏❑]"
BOLD = 7  # the level of a line that is all bold: under any heading's

_LABELS = {
    "name": "name, character name, character, npc",
    "people": "people, race, species",
    "homeland": "homeland",
    "talents": "talent",
    "aspects": "aspect, character aspect",
    "aspect": "high concept, trouble",
    "skills": "skill, skill pyramid, skill column",
    "stunts": "stunt",
    "gear": "gear, equipment, weapon, possession, item, inventory, armor, armour, weapon armor, weapon gear",
    "languages": "language",
    "background": "background, description, history, note, backstory, bio, biography, appearance, personality",
    "fate points": "fate point, fp",
    "refresh": "refresh, refresh rate",
    "track": "stress, stress track, stress boxes",
    "minions": "minion",
    "other": "player, age, concept, tactics, invoke, compel, companion, approaches, extra, power, wild talent, "
    f"advance, consequence, {', '.join(SEVERITIES)}",
}
_AROUND_A_PHASE = ("the", "your", "early", "great", "star", "starring", "first", "second", "phase", "aspect")
_COLUMNS = ("rank", "rating", "level", "bonus", "ladder", "value", "name", "effect", "description", "note", "stat")
_TAGS = "i|u|size|color|font|center|left|right|indent|quote|code|spoiler|list|ul|ol|table|url|img|h[1-6]|li|t[rdh]"
_BBCODE = (
    (r"\[/?b\]", "**"),
    (r"\[/?s\]", "~~"),
    (r"\[h([1-6])\]", lambda tag: "#" * int(tag[1]) + " "),
    (r'\[spoiler="?([^][\n"]{1,80})"?\]', "\n**\\1**\n"),
    (r"\[url=([^][\s]{1,300})\]([^][\n]{0,200})\[/url\]", r"[\2](\1)"),
    (r"\[img\]([^][\s]{1,300})\[/img\]", r"[](\1)"),
    (r"\n?\[(?:\*|li)\]", "\n- "),
    (r"\s{0,9}\[t[dh]\]|\s{0,9}\[/tr\]", "|"),
    (r"\s{0,9}\[tr\]|\[hr\]", "\n"),
    (rf"\[/?(?:{_TAGS})(?:=[^][\n]{{0,80}})?\]", ""),
)
_LINK = re.compile(r"!?\[([^][]{0,200})\]\((https?://[^][()\s]{1,300})\)")
_EMPHASIS = re.compile(r"(?<![\w*])(?:\*([^\s*][^*]*+)(?<!\s)\*|_([^\s_][^_]*+)(?<!\s)_)(?![\w*])")
_RULE = re.compile(r"[-=_*~+|:─━═—\s]*+|```[a-z]{0,10}")
_TITLE = re.compile(r"([^:=(\[]{1,40}?) ?([(\[][^()\[\]]{0,40}[)\]])?(?: ?([:=]| [-–]{1,2} |—) ?|$)")
_NUMBERED = re.compile(r"phase (?:\d|one|two|three|four|five)\b[ .:(–—-]*+", re.IGNORECASE)
_AFTER_A_TITLE = re.compile(r": ?| [-–]{1,2} | ?— ?|(?<=[a-z)]{3})(?<!Prof|Capt)\. (?!\[)")
_NEXT_LABEL = re.compile(r"(?:[.;,|/•·\t] ?| (?=\*\*))(?=(?:\*\*)?([^\W\d_][\w ]{1,24}+)(?:\*\*)?:)")


@dataclass
class Line:
    typed: str  # without its markup or bullet
    text: str = ""  # what follows its label
    part: str = ""  # what its label announces
    phase: str = ""
    aside: str = ""  # in brackets after its label
    lead: str = ""  # the bold words, or the table's cell, that it starts with
    level: int = 0  # of a heading
    bullet: bool = False
    indent: int = 0
    gap: bool = False  # a blank line or a rule comes before it
    alone: bool = False  # it is the whole of its list


def lines(rules: Ruleset, text: str) -> list[Line]:
    labels = Labels(rules)
    text = "\n".join(text.splitlines())
    for tag, markdown in _BBCODE:
        text = re.sub(tag, markdown, text, flags=re.IGNORECASE)
    found: list[Line] = []
    gap = False
    for raw in _without_tables(labels, [re.sub(r"^(?: ?>)++ ?", "", line) for line in text.split("\n")]):
        if _RULE.fullmatch(tidy(raw)):
            if found and not gap and tidy(raw).startswith("==="):
                found[-1].level = 1
            gap = True
        else:
            found += _lines_in(labels, raw, gap=gap)
            gap = False
    _settle_phases(found)
    return found


def _lines_in(labels: "Labels", raw: str, *, gap: bool) -> Iterator[Line]:
    """Yield a line for each label in a typed line, and one for each link's address."""
    text = _LINK.sub(r"\1", raw).replace("`", "").replace("||", "")
    text = re.sub(r"(?<!\w)__(?=[^\s_])|(?<=[^\s_])__(?!\w)|\*{3}", "**", text)
    text = "\t".join(filter(None, map(tidy, re.split(r"\s{2,}|\t", text))))  # a wide space may part two labels
    text = re.sub(r"^\+ (?!\d)", "- ", text)
    level = 0
    if heading := re.match(r"#{1,6}(?![#\d])|={2,6}", text):
        level, text = len(heading[0]), text.strip("#= \t")
    flat = text.replace("\t", " ")
    bare = "".join(lists.lines(flat + "x")).removesuffix("x")  # the x keeps a last comma, which shows a wrapped list
    text = _EMPHASIS.sub(r"\1\2", text[len(flat) - len(bare) :])
    shape = Line("", level=level, bullet=bare != flat, indent=len(raw) - len(raw.lstrip()), gap=gap)
    for piece in labels.cut(text):
        bold = re.match(r"\*\*([^*]++)\*\*", piece)
        line = replace(shape, typed=_plain(piece), lead=tidy(bold[1]) if bold else "")
        if line.lead and line.lead.rstrip(":") == line.typed.rstrip(":"):
            line.level = level or BOLD
        if line.typed:
            yield labels.read(line)
        shape = Line("")
    for _, address in _LINK.findall(raw):
        yield Line(address, address, "link")


def _plain(text: str) -> str:
    return tidy(text.replace("**", ""))


def _without_tables(labels: "Labels", raws: list[str]) -> Iterator[str]:
    ruled = {at - 1 for at, raw in enumerate(raws) if "|" in raw and "--" in raw and _RULE.fullmatch(raw)}
    for barred, group in groupby(enumerate(raws), key=lambda each: "|" in each[1].replace("||", "")):
        places, typed = zip(*group, strict=True)
        if not barred or not (places[0] in ruled or typed[0].lstrip().startswith("|")):
            yield from typed
            continue
        cells = (
            raw.strip().removeprefix("|").removesuffix("|").split("|") for raw in typed if not _RULE.fullmatch(raw)
        )
        rows = [[_plain(_EMPHASIS.sub(r"\1\2", cell)) for cell in row] for row in cells]
        top = [cell for cell in rows[0] if cell] if rows else []
        topics = [cell for cell in top if _key(cell) not in _COLUMNS]
        if len(topics) > 1 and len(rows) > 1 and (all(map(RANK.fullmatch, top)) or labels.head_columns(top)):
            yield from (cell for column in zip_longest(*rows, fillvalue="") for cell in column if cell)
        elif len(top) > 1 and len(set(topics)) < 2 and _is_header(labels, top):
            yield from [*topics[:1], *map(_row, rows[1:])]
        else:
            yield from map(_row, rows)


def _is_header(labels: "Labels", cells: list[str]) -> bool:
    """Tell “Stunt | Effect” from a first row such as “Name | Vera”."""
    return all(_key(cell) in _COLUMNS or labels.head_columns([cell]) for cell in cells)


def _row(row: list[str]) -> str:
    first, *rest = [cell for cell in row if cell] or [""]
    if rest and RANK.fullmatch(first):
        if RANK.fullmatch(f"{first} {rest[0]}"):
            first = f"{first} {rest.pop(0)}"
        return f"{first}: {', '.join(rest)}"
    if rest and RANK.fullmatch(rest[0]):
        return " ".join([first, *rest])
    return f"**{first.rstrip(':')}:** {'; '.join(rest)}" if rest else first


def _key(title: str) -> str:
    words = re.findall(r"[^\W\d_]+", title[:60].lower())
    return " ".join(word.removesuffix("s") for word in words if word != "and")


class Labels:
    """The words that announce each part of a sheet, in one game."""

    def __init__(self, rules: Ruleset) -> None:
        self._skills = {fold(skill) for skill in (*rules.skills, *rules.other_names)}
        self._phases = [*rules.phases(), UNSORTED]
        tracks = {kind: conflict.track for kind, conflict in rules.conflicts.items()} | {t: t for t in rules.tracks}
        self._tracks = {
            _key(f"{name} {word}"): track for name, track in tracks.items() for word in ("", "stress", "track", "boxes")
        }
        self._parts = {_key(label): part for part, labels in _LABELS.items() for label in labels.split(", ")}
        self._parts |= dict.fromkeys(self._tracks, "track")
        counted = "|".join(map(re.escape, [*tracks, "stress", "fate points", "fp", "refresh"]))
        self._counter = re.compile(rf"(?i:\b((?:{counted})(?: stress)?))[*: \t]{{1,6}}(?=\d|(?:{BOX})(?![a-np-z]))")

    def is_skill(self, text: str) -> bool:
        return fold(text) in self._skills

    def are_ratings(self, text: str) -> bool:
        """Say whether a line is plainly skills with their ranks, though no heading may say so."""
        first = RANK.match(text)
        if first and not first[0].isdigit() and text[first.end() :].strip()[:1] in ("", ":"):
            return True
        pieces = re.split(r"[,;/|&•·]|\band\b", RANK.sub(",", text))
        known = [self.is_skill(piece) for piece in pieces if any(map(str.isalpha, piece))]
        return bool(RANK.search(text)) and sum(known) + (0.5 if first and any(known) else 0) > len(known) / 2

    def head_columns(self, cells: list[str]) -> bool:
        parts = [self._parts.get(_key(cell)) for cell in cells if not any(map(str.isdigit, cell))]
        return len(parts) == len(cells) and all(parts) and parts.count("skills") < 2

    def track(self, line: Line) -> str | None:
        return self._tracks.get(_key(line.typed.removesuffix(line.text).replace(line.aside, "")))

    def cut(self, text: str) -> list[str]:
        """Cut a line before each label in it. A word with a colon in the middle of a sentence is no label."""
        cuts = {0, len(text)}
        for found in _NEXT_LABEL.finditer(text):
            line = self.read(Line(_plain(text[found.end() : found.end() + 60])))
            if (line.part or line.phase) and found[1].lower() != "note":
                cuts.add(found.end())
        first = self.read(Line(_plain(text)))
        if first.part in ("track", "refresh", "fate points"):
            cuts |= {found.start() for found in self._counter.finditer(text)}
        if first.part not in ("", "background"):
            cuts |= {found.end() for found in re.finditer(r" (?=(?:Aspect|Skill|Stunt)s:)", text) if found.end() > 20}
        pieces = [text[start:end] for start, end in pairwise(sorted(cuts))]
        return [piece.rstrip(" \t,;|/•·(") for piece in pieces[:-1]] + pieces[-1:]

    def read(self, line: Line) -> Line:
        typed = line.text = line.typed
        if numbered := _NUMBERED.match(typed):
            title, *rest = re.split(r"[.:)]++ ?| [-–—] ", typed[numbered.end() :], maxsplit=1)
            phase = self._phase(title)
            return replace(line, text="".join(rest) if phase else typed[numbered.end() :], phase=phase or UNSORTED)
        if self._starts_with_a_rating(typed):
            return line
        if counter := self._counter.match(typed):
            return replace(line, text=typed[counter.end() :], part=self._parts.get(_key(counter[1]), "track"))
        found = _TITLE.match(typed)
        if found and (found[3] or line.level or (not line.bullet and re.fullmatch(r"[^\d\"'.!?]+", found[1]))):
            title, aside, text = found[1], found[2] or "", typed[found.end() :]
        else:
            title, aside, text = "", "", typed
        if line.lead and _key(title) not in self._parts and _key(line.lead) in self._parts:
            title, aside, text = line.lead, "", typed.removeprefix(line.lead).strip()
        part, phase = self._parts.get(_key(title), ""), self._phase(title) or self._phase(aside)
        if phase and "aspect" in _key(title):
            part = "aspects"
        elif not self._phase(title):
            phase = ""
        if part == "aspects" and text and "aspects" not in title.lower():
            part = "aspect"
        return replace(line, text=text, part=part, phase=phase, aside=aside) if part or phase else line

    def _starts_with_a_rating(self, typed: str) -> bool:
        """A skill may have a heading's name. It is the skill where a rank follows it, and no item follows that."""
        rank = RANK.search(typed[:80])
        if not rank or not self.is_skill(typed[: rank.start()]):
            return False
        after = re.split(r"[,;/|.]", typed[rank.end() :], maxsplit=1)[0]
        return not any(map(str.isalpha, after)) or self.are_ratings(after)

    def _phase(self, title: str) -> str:
        words = _key(title).split()
        for phase in self._phases:
            own = _key(phase).split()
            if own and [word for word in words if word in own or word not in _AROUND_A_PHASE] == own:
                return phase
        return ""


def _settle_phases(found: list[Line]) -> None:
    """Decide whether each phase's name heads its aspects, tells its story, or is just a word such as Background."""
    labelled = [at for at, line in enumerate(found) if line.part or line.phase]
    padded = [Line(""), *(found[at] for at in labelled), Line("")]
    told = [
        bool(line.phase) and line.part != "aspects" and after.part in ("aspects", "aspect") and not after.phase
        for line, after in pairwise(padded[1:])
    ]
    by_story = sum(told) > 1
    unheaded = not any(line.part == "aspects" for line in found) and sum(bool(line.phase) for line in found) > 2
    for at, before, line, after, story in zip(labelled, padded, padded[1:], padded[2:], told, strict=False):
        if not line.phase or line.part in ("aspects", "aspect"):
            continue
        inside = unheaded or before.part in ("aspects", "aspect")
        first = before.part == "aspects" and not before.text and found[at - 1] is before
        marked = bool(line.level or line.text or line.typed.endswith(":"))
        goes_on = after.phase not in ("", line.phase)
        if line.part:
            heads = (first and marked) or (inside and goes_on)
        else:
            heads = inside and (marked or goes_on or bool(before.phase))
        if (story and by_story) or (not heads and _NUMBERED.match(line.typed)):
            line.part, line.text = "story", line.typed
        elif heads:
            line.part = "aspects"
        else:
            line.phase = ""
            line.text = line.text if line.part else line.typed


def is_prose(text: str) -> bool:
    text = text.partition(" [")[0] if text.endswith("]") else text  # a stunt's effects
    words = text.split()
    flowing = sum(word[0].islower() for word in words) > len(words) / 2
    return flowing and (len(words) > 14 or (len(words) > 2 and text.rstrip("\"')").endswith((".", "!", "?", "…"))))


def could_be_a_name(line: Line) -> bool:
    words = line.typed.split()
    if line.part or line.bullet or ":" in line.typed.rstrip(":") or not any(map(str.isalpha, line.typed)):
        return False
    titled = sum(word[0].islower() for word in words) <= len(words) / 2
    return bool(line.level) or (len(words) <= 10 and titled) or (len(words) <= 3 and line.typed[-1].isalpha())


def second_character(rules: Ruleset, found: list[Line]) -> int:
    """Return where a second character starts, which shows by a part given again. With none, it is the end."""
    labels = Labels(rules)
    seen: dict[str, int] = {}
    title = 0  # the latest line that could be a name
    for at, line in enumerate(found):
        part = "high concept" if _key(line.typed.partition(":")[0]) == "high concept" else line.part
        if line.phase:
            seen.pop("aspects", None)
        elif part in ("name", "aspects", "high concept", "skills"):
            if part == "name" and (part in seen or (seen and could_be_a_name(found[0]))):
                return at
            # A table's own heading may repeat the one just above it, and one skill may have a label to itself.
            if seen.get(part, at) < at - 1 and not line.typed.lower().startswith("skill:"):
                return title if title > seen[part] + 1 else at
            seen[part] = at
        elif not part and labels.are_ratings(line.typed):
            double_spaced = line.gap and RANK.fullmatch(line.typed.rstrip(":")) and not found[title].level
            if title > seen.get("ratings", at) and not double_spaced:
                return title
            seen["ratings"] = at
        elif (line.gap or 0 < line.level < BOLD) and could_be_a_name(line) and not labels.is_skill(line.typed):
            title = title if title == at - 1 and found[title].level and title else at
        if part == "skills":
            seen.pop("ratings", None)
            seen |= {"ratings": at} if line.text else {}
    return len(found)


def _split(text: str, separators: str) -> list[str]:
    """Split at the first of the separators that is there, though never inside quotes or brackets.

    >>> _split('"Run, now!", Brave', ";,"), _split("Late, but Thorough; Brave", ";,")
    (['"Run, now!"', 'Brave'], ['Late, but Thorough', 'Brave'])
    """
    text = text.replace('," "', '", "')
    whole = r""""[^"]*+"|(?<!\w)'[^']*+'(?!\w)|\([^()]*+\)|\[[^][]*+\]|(?<=\d),(?=\d{3}\b)|(?<=\S)/(?=\S)"""
    for mark in separators:
        pieces = re.findall(rf"(?:{whole}|[^{mark}])++", text)
        if pieces != [text]:
            return [piece.strip() for piece in pieces if piece.strip()]
    return [text] if text else []


def titled(line: Line) -> tuple[str, str]:
    """Split a line into its title and whatever is said of that."""
    text = line.text
    if line.lead and (bold := text.startswith(line.lead) and re.match(r"( ?\([^()]*\))?", text[len(line.lead) :])):
        title = line.lead + bold[0]
        return title.rstrip(":.–—- "), text[len(title) :].lstrip(" :.–—").removeprefix("- ")
    for found in _AFTER_A_TITLE.finditer(text[:200]):
        title = text[: found.start()]
        if title.count("(") + title.count("[") == title.count(")") + title.count("]"):
            return title, text[found.end() :]
    return text, ""


def entries(line: Line) -> list[Line]:
    """Split a line of a list. A comma splits only a line that is the whole list."""
    rest = titled(line)[1]
    separators = "•·|" if line.bullet and line.text == line.typed else "•·|;"
    if line.part == "aspect" or (line.lead and line.text == line.typed and not rest.startswith((",", ";", "•"))):
        separators = ""
    elif line.part == "stunts" and rest and not rest.startswith((",", ";")):
        separators = "•|;" if all(titled(Line("", each))[1] for each in _split(line.text, ";")) else "•|"
    elif line.alone:
        separators += "/,"
    texts = _split(line.text, separators)
    if line.part not in ("aspects", "stunts") and "," in separators:
        texts = [each for text in texts for each in _split(text, ",")]
    if texts and (len(texts) > 1 or line.part not in ("aspect", "aspects")) and not titled(Line("", texts[-1]))[1]:
        texts[-1] = re.sub(r"(?<!\.)\.$", "", texts[-1])  # the full stop of the list
    return [replace(line, text=text) for text in texts if text and not among(text, lists.NOTHING)]


def is_an_empty_slot(text: str) -> bool:
    words = _key(text).split() if len(text) < 60 else []
    return bool(words) and set(words) <= {*SEVERITIES, "consequence", "slot", "none", "empty"}
