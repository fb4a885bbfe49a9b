"""What a button carries: its verb, the id of its subject, and the stamp that it was drawn from. Never a name."""

from typing import NamedTuple

from sidespeak_rules.panel import Step


class Carried(NamedTuple):
    verb: str
    subject: int
    stamp: int
    detail: str


def write(step: Step, stamp: int) -> str:
    return f"{step.verb}:{step.subject}:{stamp:x}:{step.detail}"


def read(custom_id: str) -> Carried | None:
    try:
        verb, subject, stamp, detail = custom_id.split(":", 3)
        return Carried(verb, int(subject), int(stamp, 16), detail)
    except ValueError:
        return None
