"""Submitting new sheets and changes to the GM, who approves them or sends them back."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.characters import advance_costs, companion_changes, companions, setting_state
from sidespeak_rules.characters.advance_costs import Proposal
from sidespeak_rules.characters.creation import Problem
from sidespeak_rules.engine import fate, people
from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused, Story
from sidespeak_rules.moves import followers
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet, Waiver
from sidespeak_rules.text import NotThere, clean_if_any, fold


class CannotBeApproved(Refused):
    obstacle: Refused
    request: ApprovalRequest


class BreaksTheRules(Refused):
    problems: tuple[Problem, ...]
    request: ApprovalRequest | None = None


class NothingToChange(Refused):
    name: str


class AlreadyWaiting(Refused):
    earlier: ApprovalRequest


class NameIsWaiting(Refused):
    name: str


class SomeoneElses(Refused):
    character: Character


class AnotherKind(Refused):
    character: Character


class NpcHasNoPlayer(Refused):
    name: str


class TooManyDrafts(Refused):
    ones_own: bool


class Asked(Fact):
    """What a request asked for, as the reason in the character's Advance history."""

    request: ApprovalRequest


class Submitted(Fact):
    request: ApprovalRequest
    proposal: Proposal
    also_waiting: tuple[ApprovalRequest, ...]


class Approved(Fact):
    character: Character
    request: ApprovalRequest
    proposal: Proposal
    was: Character | None

    def story(self) -> Story:
        return "changed"


class ApprovedForYou(Fact):
    name: str


class SentBack(Fact):
    request: ApprovalRequest
    reason: str


class SentBackToYou(Fact):
    draft: int | None
    name: str
    companions: tuple[str, ...] = ()  # that were asked for, and are not in the draft


class SentAgain(Fact):
    request: ApprovalRequest


class HasLeftPlay(Fact):
    character: Character


def require_room(table: Table) -> None:
    """Refuse if the user or the campaign has too many drafts to start another.

    A sheet that waits for approval counts, since it becomes a draft again if it is sent back.
    """
    authors = [one.author for one in table.docs.every(Draft)]
    authors += [one.author for one in table.docs.every(ApprovalRequest) if one.whole_sheet]
    if not table.is_gm and authors.count(table.user) >= limits.DRAFTS_EACH:
        raise TooManyDrafts(ones_own=True)
    if len(authors) >= limits.DRAFTS:
        raise TooManyDrafts(ones_own=False)


def submit(
    table: Table, request: ApprovalRequest, *, exception: bool = False, instead_of: ApprovalRequest | None = None
) -> None:
    """Submit a request for the GM's approval.

    The GM's own request is approved at once, if it is legal or `exception` is set. `instead_of` is a waiting request
    that this one replaces.
    """
    meant_for = request.state if request.character is None else table.character(request.character)
    if (request.sheet.frame is not None) != bool(meant_for and meant_for.role == "vehicle"):
        raise NotThere
    proposal = advance_costs.evaluate_request(table, request)
    people.require_free_name(table, request.sheet.name, but=request.character)
    request.companions = [companion_changes.identified(table, request.character, one) for one in request.companions]
    for one in request.companions:
        people.require_free_name(table, one.name, but=one.id)
    if proposal.obstacle:
        raise CannotBeApproved(proposal.obstacle, request)
    same = proposal.before is not None and advance_costs.are_alike(proposal.before, proposal.after)
    same &= all(
        request.found and companion_changes.is_unchanged(table, request.character, one) for one in request.companions
    )
    if same and not (request.state or request.portrait or _hands_over(request)):
        raise NothingToChange(request.sheet.name)
    if instead_of and _asked_for(instead_of) != _asked_for(request):
        _close(table, instead_of, SentAgain(instead_of))
    if table.is_gm and (exception or not proposal.problems):
        _apply(table, request, proposal)
        return
    others = tuple(_also_waiting(table, request))
    if request.whole_sheet:
        require_room(table)
    limits.room_for(len(table.docs.ids(ApprovalRequest)), "sheets waiting for the GM", limits.WAITING_OFFERS)
    request = table.post(deepcopy(request))
    table.news.tell(Submitted(request, proposal, others), request)


def _asked_for(request: ApprovalRequest) -> object:
    """Return the contents of a request, for comparing it with another."""
    return request.sheet, request.companions, request.portrait, request.state, request.player


def _also_waiting(table: Table, request: ApprovalRequest) -> Iterator[ApprovalRequest]:
    """Yield the user's other waiting sheets for the same character.

    Refuse a request that repeats a waiting one, or a new character whose name is on someone else's waiting sheet.
    """
    name = request.sheet.name
    for earlier in [each for each in table.docs.every(ApprovalRequest) if each.character == request.character]:
        if request.character is None:
            if fold(earlier.sheet.name) != fold(name):
                continue
            if earlier.author != table.user and not table.is_gm:
                raise NameIsWaiting(name)
        same_purchase = (earlier.raising, earlier.buying) == (request.raising, request.buying)
        if same_purchase and (request.is_a_purchase or _asked_for(earlier) == _asked_for(request)):
            raise AlreadyWaiting(earlier)
        if not (earlier.is_a_purchase or request.is_a_purchase) and earlier.author == table.user:
            yield earlier


def _hands_over(request: ApprovalRequest) -> bool:
    """Say whether a request gives the character to another player, as only a file from the GM can."""
    return request.found is not None and request.found.player not in (None, request.player)


class SubmitCharacter(Action):
    """Submit a whole character, as a new one or as a change to the existing one of that name.

    Their condition, their exceptions and another `player` count only when the GM submits them.
    """

    character: Character
    companions: tuple[Character, ...] = ()
    player: int | None = None
    exception: bool = False

    def apply(self, table: Table) -> None:
        submitted, gm = deepcopy(self.character), table.is_gm
        if self.player not in (None, table.user) or self.exception:
            table.require_gm("import for another")
        existing = self._existing(table)
        request = ApprovalRequest(
            author=table.user, player=self.player or table.user, sheet=submitted.sheet, priced=not gm
        )
        if existing:
            request.character, request.base = existing.id, existing.sheet
            request.player = self.player or existing.player or table.user
        if gm:
            request.found, request.companions = deepcopy(existing), list(self.companions)
            request.state = None if existing and setting_state.is_alike(table, submitted, existing) else submitted
        else:
            submitted.sheet.exceptions = []
            wanted = [companion_changes.fresh(table, one) for one in self.companions]
            request.companions = [
                one for one in wanted if not companion_changes.has_already(table, request.character, one)
            ]
        renamed = companion_changes.renamed(table, existing, self.companions) if existing else {}
        request.companions = [
            replace(one, id=renamed[one.name].id if one.name in renamed else 0) for one in request.companions
        ]
        submit(table, request, exception=self.exception or submitted.role != "player")

    def _existing(self, table: Table) -> Character | None:
        """Return the character that this would change, if any, or refuse if the user may not submit it."""
        submitted, existing = self.character, people.named(table, self.character.name)
        if existing:
            if not people.controls(table, existing):
                raise SomeoneElses(existing)
            if people.require_owner(table, existing).role != submitted.role:
                raise AnotherKind(existing)
        elif submitted.role == "companion":  # one comes only with its leader
            raise NotThere
        if submitted.role != "player":
            if self.player:
                raise NpcHasNoPlayer(submitted.name)
            table.require_gm("import NPCs")
        return existing


def record_allowances(table: Table, companion: Character) -> None:
    """Record what the GM has allowed a companion: the advances that no stunt pays for, and any broken rule."""
    leader = table.character(companion.leader)
    others = [one for one in people.followers(table, leader, "companion") if one is not companion]
    companions.grant(leader.sheet, companion, others)
    broken = (
        companions.problems(table.rules, leader.sheet, None, companion, others, priced=False) if leader.player else []
    )
    companion.sheet.exceptions = [Waiver(each.key, each.excess, table.news.word(each).text) for each in broken]


class Approve(Action):
    """Approve a waiting request, and apply it.

    One that breaks a rule needs `exception`.
    """

    gm_only = True
    card: CardId
    exception: bool = False

    def apply(self, table: Table) -> None:
        request = table.card(ApprovalRequest, self.card)
        proposal = advance_costs.evaluate_request(table, request)
        if proposal.obstacle:
            raise CannotBeApproved(proposal.obstacle, request)
        if proposal.problems and not self.exception:
            raise BreaksTheRules(proposal.problems, request)
        approved = _apply(table, request, proposal)
        request.outcome = table.news.word(approved, request.room).text
        table.docs.drop(request)
        if approved.character.player not in (None, table.user):
            table.news.call(approved.character.players[:1], ApprovedForYou(request.sheet.name), request)


def _apply(table: Table, request: ApprovalRequest, proposal: Proposal) -> Approved:
    """Carry out an approved request, and announce it."""
    if request.character is None:
        was, character = None, _enrol(table, request, proposal)
    else:
        character = table.character(request.character)
        was = deepcopy(character)
        _update(table, character, request, proposal)
    character.portrait = request.portrait or character.portrait
    _apply_companions(table, character, request)
    _rebase_pending(table, request, character)
    approved = Approved(character, request, proposal, was)
    if character.role != "player":
        table.news.whisper(approved)
        return approved
    table.news.tell(approved, request if request.id else None, befell=[character.id])
    if table.secrecy.openly and request.audience is not None:
        table.news.tell(approved)
    return approved


def _sheet_for(table: Table, role: str, proposal: Proposal) -> Sheet:
    """Return the sheet to store, with the GM's exceptions recorded on it if it is a player character's."""
    sheet = deepcopy(proposal.after)
    return advance_costs.with_exceptions(table, sheet, new=not proposal.before) if role == "player" else sheet


def _enrol(table: Table, request: ApprovalRequest, proposal: Proposal) -> Character:
    """Add the new character in an approved request to the campaign."""
    character = deepcopy(request.state) or Character(0, request.sheet, fate_points=table.rules.refresh(request.sheet))
    # Whatever they were copied from, a newcomer has no links to other characters or cards.
    character.followers, character.cards = [], []
    character.leader = character.aboard = character.helm = character.veil = None
    character.scene = MAIN_SCENE
    character.sheet = _sheet_for(table, character.role, proposal)
    character.player = request.player if character.role == "player" else None
    if character.role != "vehicle":  # a vehicle's file gives its side
        character.side = "party" if character.player else "opposition"
    people.enrol(table, character)
    setting_state.balance_ledger(table, character)
    return character


def _update(table: Table, character: Character, request: ApprovalRequest, proposal: Proposal) -> None:
    """Apply an approved request to an existing character, and charge its cost in Advances."""
    if proposal.cost:
        fate.advance(table, character, -proposal.cost, table.news.word(Asked(request)).text)
    if _hands_over(request):
        character.player = request.player
        character.set_stand_in(None)
        people.share_with_followers(table, character)
    people.change_sheet(table, character, _sheet_for(table, character.role, proposal))
    if request.state:
        setting_state.copy_condition(
            table, character, setting_state.still_wanted(request.state, request.found, character)
        )


def _apply_companions(table: Table, leader: Character, request: ApprovalRequest) -> None:
    """Add or update the companions in an approved request."""
    for submitted in map(deepcopy, request.companions):
        known = advance_costs.companion_changed_by(table, leader.id, submitted)
        attached, submitted.attached = submitted.attached, False
        if not known:
            asked_for = request.character is not None and request.found is None
            attached |= asked_for and not people.attached(table, leader, "companion")
            followers.join_leader(table, people.enrol(table, submitted, beside=leader), leader, attached=attached)
            record_allowances(table, submitted)
            continue
        known.granted = companions.rebuilt(known, known).granted
        state = submitted if request.found else _rebuild(known, submitted)
        people.change_sheet(table, known, submitted.sheet)
        setting_state.copy_condition(table, known, state)
        record_allowances(table, known)
        if not request.found:
            continue
        if attached:
            people.attach(table, known, leader)
        else:
            people.detach(table, known)


def _rebuild(companion: Character, wanted: Character) -> Character:
    """Return a companion with the build that was asked for, in the condition that it is in now.

    Unlike a file from the GM, such a request does not set wounds. If it takes an advance back, this also records on
    `companion` that Variable Summons has been used.
    """
    if companions.takes_back(companion, wanted) and companion.times("Variable Summons"):
        companion.stunts_used.append(companions.VARIABLE_SUMMONS_USE)
    built = {part: getattr(wanted, part) for part in ("quality", "count", "scope", "companion_advances")}
    return replace(deepcopy(companion), **built)


def _rebase_pending(table: Table, approved: ApprovalRequest, character: Character) -> None:
    """Turn the drafts and requests that were based on a newly approved sheet into changes to its character."""
    for draft in (one for one in table.docs.every(Draft) if approved.id and one.amends == approved.id):
        draft.character, draft.start, draft.amends, draft.companions = character.id, deepcopy(approved.sheet), None, []
        draft.portrait = None if draft.portrait == approved.portrait else draft.portrait
    if approved.character is not None:
        return
    for other in table.docs.every(ApprovalRequest):
        same = (other.character, other.player, fold(other.sheet.name)) == (None, approved.player, fold(character.name))
        if same and other.id != approved.id:
            other.character, other.base = character.id, deepcopy(character.sheet)
            other.companions = [one for one in other.companions if not people.named(table, one.name)]


class SendBack(Action):
    """Reject a waiting request, with an optional reason.

    A whole sheet goes back to its author as a draft.
    """

    gm_only = True
    card: CardId
    reason: str = ""

    def apply(self, table: Table) -> None:
        request, reason = table.card(ApprovalRequest, self.card), clean_if_any(self.reason, "reason", limits.SENTENCE)
        _close(table, request, SentBack(request, reason))
        draft = _back_to_a_draft(table, request)
        if draft:
            draft.sent_back = reason
        if request.author != table.user:
            left_out = tuple(one.name for one in request.companions if request.character is not None)
            news = SentBackToYou(draft.id if draft else None, request.sheet.name, left_out)
            table.news.call([request.author], news, request)


def _back_to_a_draft(table: Table, request: ApprovalRequest) -> Draft | None:
    if not request.whole_sheet:
        return None
    draft = next((one for one in table.docs.every(Draft) if one.amends == request.id), None)
    draft = draft or table.docs.add(replace(request.as_draft(), id=table.new_id()))
    draft.amends = None
    return draft


def withdraw_requests(table: Table, character: Character) -> None:
    """Withdraw the waiting requests of a character who is leaving play.

    A whole sheet becomes a draft again, in case they return.
    """
    for request in [each for each in table.docs.every(ApprovalRequest) if each.character == character.id]:
        request.outcome = table.news.word(HasLeftPlay(character), request.room).text
        table.docs.drop(request)
        _back_to_a_draft(table, request)


def _close(table: Table, request: ApprovalRequest, outcome: Fact) -> None:
    """Close a request without applying it, and announce why."""
    request.outcome = table.news.word(outcome, request.room).text
    table.news.tell(outcome, request)
    table.docs.drop(request)


def choices(table: Table, request: ApprovalRequest) -> list[Action]:
    """List the answers that the GM can give to a request."""
    proposal = advance_costs.evaluate_request(table, request)
    if proposal.obstacle:
        return [SendBack(request.id)]
    return [Approve(request.id, exception=bool(proposal.problems)), SendBack(request.id)]


class Approval(Topic):
    actions = (SubmitCharacter, Approve, SendBack)

    def options(self, table: Table) -> Iterator[Action]:
        return (action for request in table.docs.every(ApprovalRequest) for action in choices(table, request))
