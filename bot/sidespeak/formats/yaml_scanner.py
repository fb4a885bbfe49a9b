"""A YAML loader that also reads two things that people type: curly quotes, and a line of ranked skills."""

import re

import yaml

from sidespeak.formats.typed import ratings

CURLY = "“"  # the style of a value in curly quotes, which still has them

_IN_CURLY_QUOTES = r"[“„][^“”„\n]{0,2000}[”“]|‘[^‘\n]{0,2000}?’"
_QUOTED_IN_BRACKETS = re.compile(rf"(?:{_IN_CURLY_QUOTES})(?= *[,\]}}:#\n])")
_QUOTED_IN_A_BLOCK = re.compile(rf"(?:{_IN_CURLY_QUOTES})(?= *(?::\s|[\n\0])| +#)")
_NEXT_LINE = re.compile(r"\s*\n( *)[^\s#\0]")
_SKILLS_KEY = re.compile(rf"[ -]*(?:skills|{ratings.RANK}): +", re.IGNORECASE)
_WITH_A_COLON = re.compile(r"[^\n#]*: [^\n#]*[^\s#\0]")
_LONGEST_KEY = 100


class Loader(yaml.BaseLoader):
    """A YAML loader that accepts curly quotes, and colons in a line of skills.

    It must be given the whole text, not a stream. It acts only where an unquoted value begins, so other text is read as
    usual.
    """

    def scan_plain(self) -> yaml.ScalarToken:
        """Scan an unquoted value, taking text in curly quotes or a line of ranked skills as one string."""
        if quoted := self._in_curly_quotes():
            return self._take(quoted, CURLY)
        if skills := self._line_of_skills():
            return self._take(skills, None)
        token: yaml.ScalarToken = super().scan_plain()
        return token

    def _in_curly_quotes(self) -> str | None:
        """Return the value that starts here, if one pair of curly quotes is around all of it."""
        found = (_QUOTED_IN_BRACKETS if self.flow_level else _QUOTED_IN_A_BLOCK).match(self.buffer, self.pointer)
        if not found:
            return None
        next_line = None if self.flow_level else _NEXT_LINE.match(self.buffer, found.end())
        goes_on = next_line and len(next_line[1]) > self.indent
        return None if goes_on else found[0]

    def _line_of_skills(self) -> str | None:
        """Return a value like "Great: Guns / Good: Art" that starts here, whose colons YAML would refuse."""
        if self.flow_level or self.column > _LONGEST_KEY:
            return None
        if not _SKILLS_KEY.fullmatch(self.buffer, self.pointer - self.column, self.pointer):
            return None
        found = _WITH_A_COLON.match(self.buffer, self.pointer)
        return found[0] if found else None

    def _take(self, text: str, style: str | None) -> yaml.ScalarToken:
        """Consume `text`, and return it as one scalar token."""
        start = self.get_mark()
        self.forward(len(text))
        return yaml.ScalarToken(text, style is None, start, self.get_mark(), style)
