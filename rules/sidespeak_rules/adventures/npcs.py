"""Importing an adventure's NPCs. Each part of one takes the file's change, unless play has changed that part too."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from sidespeak_rules import limits
from sidespeak_rules.adventures import fingerprints, old_fingerprints
from sidespeak_rules.adventures.matching import Match, Matcher
from sidespeak_rules.adventures.parts import Arrival, FiledNpc, Imported
from sidespeak_rules.characters import setting_state
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Refused
from sidespeak_rules.moves import followers
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.preparation import AdventureEntry, Filed
from sidespeak_rules.text import fold

ROLES = ("npc", "minions", "vehicle")


class NotInTheCast(Refused):
    name: str
    where: str


@dataclass
class _Result:
    """What has become of one entry so far."""

    match: Match[Character]
    character: Character
    is_ours: bool  # it came from a file, and is of the same kind
    changed: bool = False
    kept: list[str] = field(default_factory=list)  # the parts where the file's change was not taken

    def report(self) -> Imported:
        outcome: Arrival = "updated" if self.changed else "kept" if self.kept else "unchanged"
        item = self.match.report("npc", outcome if self.match.known else "added")
        if self.is_ours:
            return replace(item, parts_kept=tuple(dict.fromkeys(self.kept)))
        return replace(item, name_clash=bool(self.kept))


class Cast:
    """Brings in the NPCs of one file, and knows whom each name in that file means."""

    def __init__(self, table: Table, matcher: Matcher, npcs: Sequence[FiledNpc]) -> None:
        self._table, self._matcher, self._npcs = table, matcher, npcs
        everyone = table.docs.every(Character)
        if not matcher.exported:
            _recognise_renamed(everyone, matcher.adventure, npcs)
        names = [one.name for npc in npcs for one in (npc.character, *npc.companions)]
        matches = matcher.match(names, everyone, lambda one: one.name, limits.NAME)
        self._matches = {fold(match.entry): match for match in matches}
        self._left_out = {one.id for one in everyone} - {match.known.id for match in matches if match.known}
        # An adventure may come in several files, so a name can also mean someone from an earlier one.
        earlier = {fold(one.origin.name): one for one in everyone if one.origin and matcher.brought(one.origin)}
        by_name = {fold(one.name): one for one in everyone}
        self._meant = earlier | by_name if matcher.by_name else by_name | earlier
        self._meant |= {name: match.known for name, match in self._matches.items() if match.known}

    def named(self, name: str, where: str) -> Character:
        if fold(name) not in self._meant:
            raise NotInTheCast(name, where)
        return self._table.character(self._meant[fold(name)].id)

    def bring_in(self) -> list[Imported]:
        """Everyone arrives before anyone is tied to another, since a file has them in any order."""
        results = [(npc, self._npc(npc)) for npc in self._npcs]
        for npc, result in results:
            for companion in npc.companions:
                self._companion(result, companion)
        to_tie = [(npc, result.character) for npc, result in results if self._takes_ties(npc, result)]
        for _, one in to_tie:
            _untie(self._table, one)
        for npc, one in to_tie:
            self._tie(one, npc)
        return [result.report() for _, result in results]

    def _npc(self, npc: FiledNpc) -> _Result:
        match = self._matches[fold(npc.character.name)]
        if not match.known:
            new = self._new(match, npc.character)
            new.stage, new.unmet, new.hidden = "offstage", not new.hidden, True
            return _Result(match, people.enrol(self._table, new), is_ours=True)
        known = self._table.character(match.known.id)
        if known.filed and not known.filed.parts and known.role == npc.character.role:
            self._upgrade(known, known.filed, npc)
        side = known.side if npc.leader and known.leader else npc.character.side  # minions take their leader's
        return _update(self._table, match, known, replace(npc.character, side=side))

    def _new(self, match: Match[Character], in_file: Character) -> Character:
        new = deepcopy(in_file)
        new.sheet.name, new.origin = match.name, match.origin
        new.filed = Filed(parts=fingerprints.of_npc(new))
        self._meant[fold(match.entry)] = new
        return new

    def _companion(self, leaders: _Result, in_file: Character) -> None:
        table, leader, match = self._table, leaders.character, self._matches[fold(in_file.name)]
        renamed = None if match.known else self._renamed(leader, in_file)
        if renamed:
            match = replace(match, known=renamed, origin=renamed.origin if self._matcher.by_name else match.origin)
            self._meant[fold(match.entry)] = renamed
            self._left_out.remove(renamed.id)
        if match.known and match.known.leader == leader.id:
            result = _update(table, match, table.character(match.known.id), in_file)
            leaders.changed |= result.changed
            leaders.kept += ["companions"] if result.kept else []
        elif leaders.is_ours and _is_waiting(leader):
            new = self._new(match, in_file)
            new.attached = False
            followers.join_leader(table, people.enrol(table, new, beside=leader), leader, attached=in_file.attached)
            leaders.changed = True
        else:
            leaders.kept.append("companions")

    def _renamed(self, leader: Character, in_file: Character) -> Character | None:
        """Return the companion whom the file no longer names, if it last gave them this very sheet and build."""
        wanted = fingerprints.of_npc(in_file)
        for one in people.followers(self._table, leader, "companion"):
            then = one.filed.parts if one.filed and one.id in self._left_out else {}
            if all(then.get(part) == wanted[part] for part in ("sheet", *fingerprints.BUILD)):
                return one
        return None

    def _upgrade(self, known: Character, old: Filed, npc: FiledNpc) -> None:
        """Give someone whom 2.0.0 imported a fingerprint for each part, and their companions too."""
        parts = fingerprints.from_version_2(old, npc.character, known)
        if npc.character.sheet == known.sheet and not self._matcher.exported:  # a migration may have rewritten it
            parts |= {part: fingerprints.of_npc(known)[part] for part in ("name", "sheet")}
        if old.ties == old_fingerprints.of_ties(now := as_filed(self._table, known)):
            parts["ties"], then = _ties_now(self._table, known), now.companions
        elif old.ties == old_fingerprints.of_ties(npc):
            parts["ties"], then = self._ties_in_file(npc, only_if_there=True), npc.companions
        else:
            then = ()
        known.filed = Filed(parts=parts)
        by_name = {fold(one.name): one for one in then}
        for companion in people.followers(self._table, known, "companion"):
            if was := by_name.get(fold(companion.name)):
                companion.filed = Filed(parts=fingerprints.of_npc(was))

    def _ties_in_file(self, npc: FiledNpc, *, only_if_there: bool = False) -> int:
        def key(name: str | None) -> int:
            if not name or (only_if_there and fold(name) not in self._meant):
                return 0
            return self.named(name, npc.character.name).id

        return fingerprints.of_values(key(npc.leader), key(npc.helm), sorted(map(key, npc.crew)))

    def _takes_ties(self, npc: FiledNpc, result: _Result) -> bool:
        """Decide whether someone gets the leader, helm and crew that the file gives, and note it in the result."""
        one = result.character
        wanted, now = self._ties_in_file(npc), _ties_now(self._table, one)
        then = one.filed.parts.get("ties") if one.filed else None
        if not result.match.known:
            return True
        if wanted in (now, then):
            return False
        if result.is_ours and now == then and _is_waiting(one):
            result.changed = True
            return True
        result.kept.append("crew" if one.role == "vehicle" else "leader")
        return False

    def _tie(self, one: Character, npc: FiledNpc) -> None:
        for name in filter(None, [npc.helm, *npc.crew]):
            hand = people.person(self.named(name, one.name))
            if not hand.aboard:  # nobody is taken off another vehicle
                hand.aboard = one.id
                one.helm = hand.id if name == npc.helm else one.helm
        if npc.leader:
            _lead(self._table, one, self.named(npc.leader, one.name))
        _remember(one, {"ties": self._ties_in_file(npc)})


def _recognise_renamed(everyone: Sequence[Character], adventure: str, npcs: Sequence[FiledNpc]) -> None:
    """Give an origin to those whom 2.0.0 imported and the GM has renamed. Its fingerprint holds their first name."""
    in_use = {fold(one.name) for one in everyone}
    missing = [npc.character for npc in npcs if fold(npc.character.name) not in in_use]
    entries = {old_fingerprints.of_sheet(one.sheet): one.name for one in missing}
    for one in everyone:
        if one.filed and not one.origin and (entry := entries.pop(one.filed.sheet, None)):
            one.origin = AdventureEntry(adventure, entry)


def _update(table: Table, match: Match[Character], known: Character, in_file: Character) -> _Result:
    """Give someone who is in the campaign those changes of the file's that they can take."""
    in_file = deepcopy(in_file)
    if fold(in_file.name) != fold(match.name):
        in_file.sheet.name = match.name  # they were renamed in play, or numbered
    wanted, now = fingerprints.of_npc(in_file), fingerprints.of_npc(replace(known, hidden=_enters_unseen(known)))
    if not known.filed or known.role != in_file.role:
        compared = ["sheet", *fingerprints.BUILD] if known.role == in_file.role else ["sheet"]
        return _Result(match, known, is_ours=False, kept=[part for part in compared if wanted[part] != now[part]])

    known.origin, then = match.origin, known.filed.parts
    changed = [part for part in wanted if wanted[part] not in (now[part], then.get(part))]
    untouched = [part for part in now if now[part] == then.get(part)]
    taken = [part for part in changed if part in untouched and _can_change(known, part, untouched)]
    if taken:
        _take(table, known, in_file, taken)
        _remember(known, {part: wanted[part] for part in taken})
    return _Result(match, known, True, bool(taken), [part for part in changed if part not in taken])


def _can_change(one: Character, part: str, untouched: Collection[str]) -> bool:
    """A sheet can be corrected at any time, a group's size while it is unhurt, and the rest until they are met."""
    if part in ("name", "sheet"):
        return True
    if part in fingerprints.BUILD:
        return "wounds" in untouched
    return _is_unknown(one)


def _take(table: Table, known: Character, in_file: Character, parts: Collection[str]) -> None:
    if "name" in parts or "sheet" in parts:
        sheet = in_file.sheet if "sheet" in parts else known.sheet
        people.change_sheet(table, known, replace(sheet, name=in_file.name if "name" in parts else known.name))
    state = {part: getattr(in_file, part) for part in (*fingerprints.BUILD, *fingerprints.CONDITION) if part in parts}
    setting_state.take(table, known, replace(known, **state))
    if "side" in parts:
        known.side = in_file.side
    if "hidden" in parts:
        known.unmet = not in_file.hidden
    if "side" in parts or "hidden" in parts:
        people.share_with_followers(table, known)
    if "attached" in parts and in_file.attached:
        people.attach(table, known, table.character(known.leader))
    elif "attached" in parts:
        people.detach(table, known)


def _remember(one: Character, parts: dict[str, int]) -> None:
    assert one.filed
    one.filed = Filed(parts=one.filed.parts | parts)


def _is_unknown(one: Character) -> bool:
    return one.hidden and not one.known_to


def _is_waiting(one: Character) -> bool:
    return one.stage == "offstage" and _is_unknown(one)


def _enters_unseen(one: Character) -> bool:
    return _is_unknown(one) and not one.unmet


def _ties_now(table: Table, one: Character) -> int:
    hands = [each.id for each in _hands(table, one)]
    leader = _leader(table, one)
    helm = one.helm if one.helm in hands else 0
    return fingerprints.of_values(leader.id if leader else 0, helm, sorted(each for each in hands if each != helm))


def _leader(table: Table, one: Character) -> Character | None:
    """Return the NPC who leads a group of minions."""
    leader = table.docs.find(Character, one.leader or 0)
    return leader if leader and leader.role in ROLES and one.role == "minions" else None


def _untie(table: Table, one: Character) -> None:
    if one.role == "minions":
        people.detach(table, one)
        people.follow(table, one, None)
    for hand in _hands(table, one):
        hand.aboard = None
        one.helm = None if one.helm == hand.id else one.helm


def _lead(table: Table, group: Character, chief: Character) -> None:
    """Minions wait off stage, attached only to a leader who waits there too."""
    people.known(table, chief.id, "npc", "player")
    if chief.stage == "offstage" and not people.attached(table, chief, "minions"):
        people.attach(table, group, chief)
    else:
        people.follow(table, group, chief)


def _hands(table: Table, vehicle: Character) -> list[Character]:
    if vehicle.role != "vehicle":
        return []
    aboard = (one for one in table.docs.every(Character) if one.aboard == vehicle.id)
    return [table.character(one.id) for one in aboard if one.role in ROLES]


def as_filed(table: Table, one: Character) -> FiledNpc:
    """Return someone as a file would have them: unhurt, and with no tie to a player's character."""
    leader, hands = _leader(table, one), _hands(table, one)
    return FiledNpc(
        replace(one, wounds=Wounds(), hidden=_enters_unseen(one)),
        tuple(replace(each, wounds=Wounds()) for each in people.followers(table, one, "companion")),
        leader.name if leader else None,
        next((each.name for each in hands if each.id == one.helm), None),
        tuple(each.name for each in hands if each.id != one.helm),
    )
