"""Making or changing a character step by step. The draft is saved at every step.

A draft holds text as it was typed, which the rules do not read: whoever reads it passes the sheet that it comes to.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.characters import approval, merging
from sidespeak_rules.engine import people, pictures
from sidespeak_rules.engine.action import Action, CardId, CharacterId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.sheet import Sheet, Stunt


class NotYourDraft(Refused):
    pass


class NotAPlayerCharacter(Refused):
    character: Character


class DraftSaved(Fact):
    draft: Draft


class DraftDiscarded(Fact):
    draft: Draft
    by_the_gm: bool


def mine(table: Table) -> list[Draft]:
    """List the user's drafts, the latest first."""
    return [one for one in reversed(table.docs.every(Draft)) if one.author == table.user]


def sent(table: Table) -> list[ApprovalRequest]:
    """List the user's whole sheets that wait, the latest first."""
    return [one for one in reversed(table.docs.every(ApprovalRequest)) if one.author == table.user and one.whole_sheet]


def own(table: Table, key: int, *, or_as_gm: bool = False) -> Draft:
    draft = table.docs.find(Draft, key)
    if not draft or not (draft.author == table.user or (or_as_gm and table.is_gm)):
        raise NotYourDraft
    return draft


def blank(table: Table, player: int) -> Draft:
    if player != table.user:
        table.require_gm("build for another")
    return Draft(author=table.user, player=player)


def as_request(table: Table, draft: Draft, sheet: Sheet) -> ApprovalRequest:
    return ApprovalRequest(
        author=draft.author,
        player=draft.player,
        sheet=sheet,
        character=draft.character,
        base=draft.start,
        priced=not table.is_gm,
        companions=_companions(table, draft),
        portrait=draft.portrait,
    )


def _companions(table: Table, draft: Draft) -> list[Character]:
    """List the companions that are sent with a draft.

    The builder cannot change a companion. So a change to a sheet carries only those of the waiting request that it will
    replace, and never a copy that could overwrite a companion who was approved since.
    """
    if draft.character is None:
        return draft.companions
    waiting = table.docs.find(ApprovalRequest, draft.amends) if draft.amends else None
    return waiting.companions if waiting else []


def _keep(table: Table, draft: Draft) -> None:
    if not draft.id:
        approval.require_room(table)
        draft.id = table.new_id()
        table.docs.add(draft)
    if not draft.typed:  # with nothing to read, it reads as its base
        _caught_up(table, draft, draft.base)
    table.nature = "draft"
    table.whisper(DraftSaved(draft), to=[table.user])


def _caught_up(table: Table, draft: Draft, edited: Sheet) -> Sheet:
    """Bring into a draft what has happened to the character's sheet since it was begun."""
    current = table.character(draft.character).sheet if draft.character else None
    if current is None or draft.start is None or current == draft.start:
        return edited
    draft.base = merging.merge(table.rules, draft.start, edited, current).sheet
    draft.start, draft.typed = deepcopy(current), {}
    return draft.base


class BeginDraft(Action):
    """A new character always gets a draft of its own, so that it can write over no other."""

    player: int
    typed: Mapping[str, str]
    sheet: Sheet | None = None  # that was read from a text, with what could not be
    unread: tuple[str, ...] = ()

    def apply(self, table: Table) -> None:
        draft = blank(table, self.player)
        draft.typed, draft.base, draft.unread = dict(self.typed), deepcopy(self.sheet) or draft.base, list(self.unread)
        _keep(table, draft)


def change_to(table: Table, subject: Character) -> Draft:
    """Return the user's draft of a change to a character. If they have none, it is a new one that is not yet saved."""
    if subject.role != "player" or subject.player is None:
        raise NotAPlayerCharacter(subject)
    if draft := next((one for one in mine(table) if one.character == subject.id), None):
        return draft
    if request := next((one for one in sent(table) if one.character == subject.id), None):
        return _amending(table, request)
    start, base = deepcopy(subject.sheet), deepcopy(subject.sheet)
    return Draft(author=table.user, player=subject.player, character=subject.id, start=start, base=base)


class EditSheet(Action):
    """Begin a change to a sheet, or go on from the one that is drafted or waiting."""

    character: CharacterId
    adding: Stunt | None = None  # to a draft that has nothing typed in it

    def apply(self, table: Table) -> None:
        draft = change_to(table, people.require_owner(table, people.known(table, self.character)))
        if self.adding:
            limits.room_for(len(draft.base.stunts), "stunts on a sheet", limits.STUNTS)
            draft.base.stunts.append(self.adding)
        _keep(table, draft)


class Amend(Action):
    """Go on from a sheet that waits. It keeps waiting until this draft is sent in its place."""

    card: CardId

    def apply(self, table: Table) -> None:
        request = table.docs.get(ApprovalRequest, self.card)
        if request.author != table.user or not request.whole_sheet:
            raise NotYourDraft
        _keep(table, _amending(table, request))


def _amending(table: Table, request: ApprovalRequest) -> Draft:
    draft = next((one for one in mine(table) if one.amends == request.id), None) or request.as_draft()
    draft.amends = request.id
    return draft


class SaveDraft(Action):
    draft: int
    typed: Mapping[str, str]
    reads_as: Sheet | None  # the whole draft with this text in it; None while any of it can't be read
    portrait: Picture | None = None

    def apply(self, table: Table) -> None:
        draft = own(table, self.draft)
        draft.typed |= self.typed
        if self.portrait:
            draft.portrait = self.portrait
            pictures.require_room(table)
        if self.reads_as:
            _caught_up(table, draft, self.reads_as)
        _keep(table, draft)


class SendDraft(Action):
    draft: int
    reads_as: Sheet
    exception: bool = False

    def apply(self, table: Table) -> None:
        draft = own(table, self.draft)
        sheet = _caught_up(table, draft, self.reads_as)
        table.docs.drop(draft)
        amended = table.docs.find(ApprovalRequest, draft.amends) if draft.amends else None
        approval.submit(table, as_request(table, draft, sheet), exception=self.exception, instead_of=amended)


class DiscardDraft(Action):
    """The GM may discard anyone's, and its author is told."""

    draft: int

    def apply(self, table: Table) -> None:
        draft = own(table, self.draft, or_as_gm=True)
        table.docs.drop(draft)
        news = DraftDiscarded(draft, by_the_gm=draft.author != table.user)
        table.whisper(news, to=[draft.author])
        if news.by_the_gm:
            table.call([draft.author], news, private=True)
        else:
            table.nature = "draft"


class Drafting(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        yield from (DiscardDraft(draft.id) for draft in table.docs.every(Draft))
        yield from (Amend(request.id) for request in sent(table))

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        yield EditSheet(actor.id)
