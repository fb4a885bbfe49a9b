"""An attack: stress, consequences, being taken out, and what a bad miss gives away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from sidespeak_rules import ladder, stress
from sidespeak_rules.character import Character, Consequence
from sidespeak_rules.contest import Attack, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import aspects, people, secrecy
from sidespeak_rules.mechanics.stakes import hit
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Row, Step, Tone, aside, row
from sidespeak_rules.scene import Counterattack, Spin
from sidespeak_rules.stress import Severity, Way
from sidespeak_rules.text import count, quote, series

COUNTER_FROM, FREE_COUNTER_FROM = 3, 5


class AttackStakes(Stakes[Attack]):
    @cached_property
    def hit(self) -> hit.Hit:
        return hit.of(self.game, self.stake, self.defender, self.contest.shifts)

    @cached_property
    def waits(self) -> bool:
        """A hit on someone who is already out rests, in case that is taken back."""
        return self.contest.succeeds and not self.defender.out

    @property
    def victim(self) -> Character | None:
        return self.defender if self.hit.stress else None

    @property
    def behind(self) -> Contest | None:
        """An older hit on the same character, which settles first."""
        if self.defender.role == "minions":
            return None  # their boxes fill the same in any order
        older = (self.game.docs.get(Contest, key) for key in self.defender.cards if key < self.contest.id)
        return next((card for card in older if is_open_hit(card, self.defender)), None)

    @property
    def settles_itself(self) -> bool:
        return self.defender.orders.absorb == "stress" and self.hit.fits and not self.behind

    def title(self) -> str:
        weapon = f"{self.stake.weapon}, " if self.stake.weapon else ""
        return f"{'Counterattack' if self.stake.counter else 'Attack'}: {weapon}{self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        room = self.contest.room
        if not self.contest.succeeds:
            return Outcome(
                f"{self.actor.does('misses', 'miss', room)} {self.name(self.defender)} {self.by()}", Tone.MISS
            )
        if not self.waits:
            return Outcome(f"{self.defender.does('is', 'are', room)} already out", Tone.MISS)
        struck = self.hit.group if self.hit.group and not self.hit.stress else self.defender
        return Outcome(f"{self.actor.does('hits', 'hit', room)} {self.name(struck)} for {self.hit.in_all}", Tone.HIT)

    def details(self) -> list[Row]:
        if not self.waits:
            return []
        taken, target, rows = self.hit, self.defender, []
        if self.stake.extra_stress:
            rows.append(aside(f"{count(self.contest.shifts, 'shift')}, and +{self.stake.extra_stress} from a stunt."))
        if taken.group and self.stake.grenade:
            rows.append(aside(f"A grenade doubles its shifts against minions: {self.contest.shifts} × 2."))
        if taken.group:
            rows.append(row(self.name(taken.group), self._losses()))
        if taken.stress:
            through = f" · {taken.stress} gets through" if taken.group else ""
            rows.append(row(self.stake.track, target.track(self.stake.track), through))
            if carried := target.as_seen_by(self.contest.room).wounds.consequences:
                rows.append(row("Consequences", ", ".join(map(str, carried))))
        if taken.forced:
            rows.append(aside(f"It also forces a {taken.forced.word} consequence, which absorbs nothing."))
        if older := self.behind:
            rows.append(aside(f"The hit on card {older.number} settles first."))
        return rows

    def _losses(self) -> str:
        group, spill = self.hit.group, self.hit.spill
        assert group
        assert spill
        left = group.standing - spill.felled
        hurt = ", one of them hurt" * bool((group.wounds.group_stress + spill.soaked) % group.quality)
        overflow = spill.overflow and group is self.defender
        spare = f"; {spill.overflow} overflow for a supplemental action" if overflow else ""
        return f"{spill.felled} down, {left or 'none'} standing{hurt}{spare}"

    def choices(self) -> list[Step]:
        if self.behind:
            return []
        taken = self.hit
        if not taken.stress:
            return [self.step("Accept", "accept")]
        steps = [self._step_for(way) for way in taken.ways]
        enough = next((at for at, way in enumerate(taken.ways) if not way.box), len(steps)) + 1
        steps[enough:] = [replace(step, weight="spare") for step in steps[enough:]]  # dearer, and no better
        steps[:1] = [replace(cheapest, weight="main") for cheapest in steps[:1]]
        if companion := people.attached(self.game, self.defender, "companion"):
            way = stress.absorb(companion.track("Health"), taken.stress)
            fate = f"box {way.box}" if way and not taken.forced else "taken out"
            steps.insert(1, self.step(f"{self.name(companion)} takes it: {fate}", "shield"))
        if not taken.fits:
            steps.append(Step("Be taken out", "fall", self.contest.id, weight="grave"))
        return steps

    def _step_for(self, way: Way) -> Step:
        if not way.taking and not self.hit.forced:
            return self.step(f"Mark box {way.box}", "accept")
        slots = [f"forced {self.hit.forced.word}"] if self.hit.forced else []
        label = " + ".join([*slots, *(severity.word for severity in way.taking)]).capitalize()
        result = f"mark box {way.box}" if way.box else "no stress"
        return Step(f"{label}: {result}", "absorb", self.contest.id, "".join(str(each.value) for each in way.taking))

    def require_oldest(self) -> None:
        if older := self.behind:
            raise Refused(f"The hit on card {older.number} is older, so {self.defender} settles that one first.")

    def take_forced(self, consequence: Consequence) -> None:
        if consequence.severity != self.hit.forced:
            slot = Severity(self.hit.forced or 0).word
            raise Refused(f"The forced consequence fills the {slot} slot. Word it with the option {slot}.")
        self.stake.forced = consequence
        self._suffer(consequence)

    def land(self, answer: Answer) -> Outcome:
        self.require_oldest()
        taken, target = self.hit, self.defender
        opening = self.outcome().text
        results = [self._losses()] if taken.group else []
        if taken.stress:
            results += self._shield() if answer.companion else self._bear(answer)
        elif answer.consequences or answer.companion:
            raise Refused(f"Nothing of this hit reaches {target}. Use /accept.")
        if taken.group and taken.spill:
            taken.group.wounds.group_stress += taken.spill.soaked
        return Outcome(f"{opening}: {', '.join(results)}", Tone.OUT if target.out else Tone.HIT)

    def _shield(self) -> list[str]:
        companion = people.attached(self.game, self.defender, "companion")
        if not companion:
            raise Refused(f"{self.defender} has no companion attached to take the hit.")
        companion.shown.tracks |= self.contest.audience is None
        way = stress.absorb(companion.track("Health"), self.hit.stress)
        if way and way.box and not (self.stake.forces and not self.stake.forced):
            companion.mark("Health", way.box)
            return [f"{self.name(companion)} takes it on box {way.box}"]
        companion.wounds.taken_out = True
        return [f"{self.name(companion)} takes it and is taken out"]

    def _bear(self, answer: Answer) -> list[str]:
        taken, target = self.hit, self.defender
        worded = list(answer.consequences)
        if not worded and not taken.fits and (answer.taken_out or not taken.ways):
            target.wounds.taken_out = True
            return [f"{self.name(target)} is taken out"]
        if taken.forced:
            forced = next((each for each in worded if each.severity == taken.forced), None)
            if not forced:
                raise self._refusal(f"This hit forces a {taken.forced.word} consequence first, which absorbs nothing.")
            worded.remove(forced)
            self.take_forced(forced)
        way = self._way([each.severity for each in worded])
        for consequence in worded:
            self._suffer(consequence)
        if way.box:
            target.mark(self.stake.track, way.box)
        suffered = [f"{quote(each.name)} ({each.severity.word})" for each in (self.stake.forced, *worded) if each]
        return [*suffered, f"{self.stake.track} box {way.box}" if way.box else "no stress"]

    def _way(self, taking: Sequence[Severity]) -> Way:
        target, left = self.defender, self.hit.stress - sum(taking)
        track = target.track(self.stake.track)
        if len(taking) > 1 and not self.game.settings.stack_consequences:
            raise self._refusal("In this campaign one consequence at most absorbs a hit.")
        if full := Counter(taking) - Counter(target.empty_slots):
            raise self._refusal(f"{target} has no empty {next(iter(full)).word} slot.")
        if way := stress.absorb(track, self.hit.stress, taking):
            if wasted := stress.wasted(track, self.hit.stress, taking):
                result = f"marks box {way.box}" if way.box else "leaves no stress"
                raise self._refusal(f"The {wasted.word} consequence would gain nothing: without it the hit {result}.")
            return way
        where = f"no box from {left} up is empty" if left <= track.size else f"the track has {track.size} boxes"
        cause = f"Not enough: {series(each.word for each in taking)} leaves {left}" if taking else f"The hit is {left}"
        raise self._refusal(f"{cause} stress, and {where}.")

    def _refusal(self, reason: str) -> Refused:
        if self.hit.fits:
            return Refused(f"{reason} Take one of these.", *self.choices())
        advice = "Take one of these, or" if self.hit.ways else "No consequence is enough, so"
        return Refused(f"{reason} {advice} use /accept taken-out:true.", *self.choices())

    def _suffer(self, consequence: Consequence) -> None:
        suffer(self.game, self.defender, consequence)
        if self.game.settings.consequence_tag:
            aspects.grant_tag(self.game, self.defender, consequence.name, self.actor)

    def keep_up(self) -> None:
        target = self.defender
        if self.waits and self.hit.stress and self.contest.audience is None:
            target.shown.tracks = True
        if self.stake.forced and not (self.hit.stress and self.stake.forces and self.contest.succeeds):
            if self.stake.forced in target.wounds.consequences:
                target.clear(self.stake.forced)
            self.stake.forced = None
            del self.hit  # it was worked out with that slot filled
        self._offer_spin()
        self._offer_counterattack()

    def _offer_spin(self) -> None:
        scene = self.game.scene
        earned = (self.contest.defence_total or 0) - self.contest.actor.total >= ladder.SPIN
        if earned and not self.stake.spin_offered:
            scene.spins.append(Spin(self.defender.id, self.contest.id))
            self.stake.spin_offered = True
        elif not earned and (unused := [spin for spin in scene.spins if spin.earned_on == self.contest.id]):
            scene.spins.remove(unused[0])
            self.stake.spin_offered = False

    def _offer_counterattack(self) -> None:
        if not self.contest.blocks:
            return
        scene = self.game.scene
        others = [each for each in scene.counterattacks if each.earned_on != self.contest.id]
        block = next((block for block in self.contest.blocks if block.ward is not None), None)
        lapsed = self.stake.counter_offered and len(others) == len(scene.counterattacks)
        if not block or self.stake.counter or lapsed or not self.game.docs.peek(block.blocker):
            return
        short = block.strength - self.contest.actor.total
        blocker = people.answerer(self.game, self.game.character(block.blocker))
        if short >= COUNTER_FROM and not self.stake.counter_offered and blocker != self.game.user:
            self.game.calls.append(Call([blocker], f"{block.name} can counterattack.", self.contest.id))
        self.stake.counter_offered = short >= COUNTER_FROM
        if self.stake.counter_offered:
            cost = 0 if short >= FREE_COUNTER_FROM else 1
            others.append(Counterattack(block.blocker, self.actor.id, self.contest.id, cost, block.skill))
        scene.counterattacks = others


def is_open_hit(card: Contest, target: Character) -> bool:
    aimed = card.defence is not None and card.defence.character == target.id
    return isinstance(card.stake, Attack) and aimed and not card.verdict and card.succeeds and not target.out


def suffer(game: Game, character: Character, consequence: Consequence) -> None:
    if consequence.severity not in character.empty_slots:
        empty = series(dict.fromkeys(slot.word for slot in character.empty_slots))
        raise Refused(f"{character.name} has no empty {consequence.severity.word} slot. Empty: {empty or 'none'}.")
    secrecy.keep(game, character, consequence.name)
    character.wounds.consequences.append(consequence)
    character.wounds.consequences.sort(key=lambda each: each.severity)
