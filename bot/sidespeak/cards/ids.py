"""What a button carries: its verb, the id of its subject, and the stamp that it was drawn from. Never a name.

In a direct message it also carries its campaign's channel, which nothing else there would tell.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from sidespeak_rules.panel import Step


class Carried(NamedTuple):
    verb: str
    subject: int
    stamp: int
    detail: str
    campaign: int | None


def write(step: Step, stamp: int, campaign: int | None = None) -> str:
    # In 12 characters, so that the longest press still fits Discord's 100.
    address = "" if campaign is None else f"{urlsafe_b64encode(campaign.to_bytes(8)).decode()}/"
    return f"{address}{step.verb}:{step.subject}:{stamp:x}:{step.detail}"


def read(custom_id: str) -> Carried | None:
    try:
        head, subject, stamp, detail = custom_id.split(":", 3)
        address, _, verb = head.rpartition("/")
        campaign = int.from_bytes(urlsafe_b64decode(address)) if address else None
        return Carried(verb, int(subject), int(stamp, 16), detail, campaign)
    except ValueError:
        return None
