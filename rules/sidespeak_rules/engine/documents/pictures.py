"""The pictures that a campaign holds, and the limit on their size."""

from sidespeak_rules import limits
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Refused
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Note, PreparedScene


class NoRoomForPictures(Refused):
    held: int


def held(table: Table) -> set[Picture]:
    """Return every picture that the campaign's documents refer to."""
    written: list[Note | PreparedScene] = [*table.docs.every(Note), *table.docs.every(PreparedScene)]
    pictures = [each.picture for each in written]
    unapproved: list[Draft | ApprovalRequest] = [*table.docs.every(Draft), *table.docs.every(ApprovalRequest)]
    pictures += [each.portrait for each in unapproved]
    for one in table.docs.every(Character):
        pictures += [one.portrait, one.veil.seen.portrait if one.veil else None]
    return set(filter(None, pictures))


def size(table: Table) -> int:
    """Return the total size of the campaign's pictures."""
    return sum(picture.size for picture in held(table))


def require_room(table: Table) -> None:
    """Refuse if the campaign's pictures are over the size limit.

    Call this once a new picture is in place, so that one that it replaces no longer counts.
    """
    if (total := size(table)) > limits.PICTURE_BYTES:
        raise NoRoomForPictures(total)
