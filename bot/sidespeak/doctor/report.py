"""One line for each finding, printed as it is made."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Report:
    """Prints the findings, and counts the problems."""

    redact: Callable[[str], str]
    problems: int = 0

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def ok(self, text: str) -> None:
        self._say("ok", text)

    def note(self, text: str) -> None:
        self._say("note", text)

    def problem(self, text: str, advice: str = "") -> None:
        """Print and count a problem.

        `text` is redacted, because it may quote an error that holds a secret.
        """
        self.problems += 1
        self._say("PROBLEM", f"{self.redact(text)}\n{advice}".strip())

    def _say(self, mark: str, text: str) -> None:
        first, *rest = text.splitlines()
        print(f"  {mark:<8} {first}", *(f"{'':<10} {each}" for each in rest), sep="\n", flush=True)
