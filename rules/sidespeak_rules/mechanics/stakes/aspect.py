"""Maneuvers, declarations and assessments: the rolls that earn a free tag."""

from sidespeak_rules import ladder
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Assessment, Declaration, Maneuver
from sidespeak_rules.errors import Refused
from sidespeak_rules.mechanics import aspects, fate, people
from sidespeak_rules.mechanics.aspects import Aspect
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Row, Step, Tone, aside
from sidespeak_rules.scene import Scene
from sidespeak_rules.tags import STICKY_FROM, Placed
from sidespeak_rules.text import quote

DECLARATION_DIFFICULTIES = (0, 2, 4, 6)


class ManeuverStakes(Stakes[Maneuver]):
    @property
    def victim(self) -> Character | None:
        return self.defender if self.contest.defence else None

    @property
    def sticky(self) -> bool:
        return self.contest.shifts >= STICKY_FROM if self.stake.sticky is None else self.stake.sticky

    @property
    def avoidable(self) -> bool:
        return self.settler is not self.actor and not self.stake.remove

    @property
    def _what(self) -> str:
        where = aspects.place_name(self.game.bearer(self.stake.bearer), self.contest.room)
        return f"{quote(self.stake.aspect)} {'from' if self.stake.remove else 'on'} {where}"

    def title(self) -> str:
        return f"Maneuver: {self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        verb = "remove" if self.stake.remove else "place"
        if not self.contest.succeeds:
            return Outcome(f"{self.who} fails to {verb} {self._what}", Tone.FAILURE)
        return Outcome(f"{self.who} {verb}s {self._what}", Tone.SUCCESS)

    def details(self) -> list[Row]:
        if not self.waits or self.stake.remove:
            return []
        firmness = "Sticky: it stays" if self.sticky else "Fragile: gone after one tag"
        return [aside(f"{firmness}. One free tag for {self.who}{' alone' if self.stake.keep else ' or an ally'}.")]

    def choices(self) -> list[Step]:
        payer = fate.purse(self.game, self.settler)
        # An NPC's purse is a secret, so its button is always there.
        affordable = self.avoidable and (payer.secret_sheet or payer.fate_points > 0)
        return [*super().choices(), *[Step("Pay 1 fate point to avoid it", "refuse", self.contest.id)] * affordable]

    def land(self, answer: Answer) -> Outcome:
        bearer = self.game.bearer(self.stake.bearer)
        if self.stake.avoided:
            fate.spend(self.game, self.defender, 1, "avoiding the aspect")
            return Outcome(
                f"{self.name(self.defender)} pays 1 fate point to avoid {quote(self.stake.aspect)}", Tone.MISS
            )
        if self.stake.remove:
            bearer.aspects.remove(self.stake.aspect)
            return self.outcome()
        zone = people.zone(self.game, self.actor) if isinstance(bearer, Scene) else None
        aspects.place(self.game, bearer, Placed(self.stake.aspect, fragile=not self.sticky, zone=zone))
        aspects.grant_tag(self.game, bearer, self.stake.aspect, self.actor, keep=self.stake.keep)
        return Outcome(f"{self.outcome().text}: {'sticky' if self.sticky else 'fragile'}, one free tag", Tone.SUCCESS)

    def lift(self) -> None:
        if self.stake.avoided:
            self.stake.avoided = False
            fate.refund(self.game, self.defender, 1)


class DeclarationStakes(Stakes[Declaration]):
    @property
    def undecided(self) -> bool:
        return self.contest.difficulty is None

    @property
    def victim(self) -> Character | None:
        return None if self.stake.bearer is None else self.game.character(self.stake.bearer)

    @property
    def waits_on(self) -> int:
        return self.game.campaign.gm if self.undecided else super().waits_on

    def title(self) -> str:
        return f"Declaration: {self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        what = quote(self.stake.aspect) + (f" about {self.name(self.victim)}" if self.victim else "")
        if self.undecided:
            return Outcome(f"{self.who} would declare {what}. GM: how hard is it?", Tone.OFFER)
        if self.contest.succeeds:
            return Outcome(f"{self.who} declares {what}", Tone.SUCCESS)
        return Outcome(f"{self.who} fails to declare {what}", Tone.FAILURE)

    def choices(self) -> list[Step]:
        if self.undecided:
            return [self.step(ladder.rung(rank), "difficulty", str(rank)) for rank in DECLARATION_DIFFICULTIES]
        return super().choices()

    def land(self, answer: Answer) -> Outcome:
        if self.undecided:
            raise Refused("The GM sets a declaration's difficulty first, on the card or with /adjust vs.")
        bearer = self.game.bearer(self.stake.bearer)
        aspects.place(self.game, bearer, Placed(self.stake.aspect))
        aspects.grant_tag(self.game, bearer, self.stake.aspect, self.actor, keep=self.stake.keep)
        return Outcome(f"{self.outcome().text}: sticky, one free tag", Tone.SUCCESS)


class AssessmentStakes(Stakes[Assessment]):
    @property
    def subject(self) -> Character | Scene:
        return self.defender if self.contest.defence else self.game.scene

    @property
    def victim(self) -> Character | None:
        return self.defender if self.contest.defence else None

    @property
    def on_a_player(self) -> bool:
        return self.victim is not None and not self.victim.secret_sheet

    @property
    def waits_on(self) -> int:
        return super().waits_on if self.on_a_player else self.game.campaign.gm

    def may_settle(self) -> bool:
        return people.controls(self.game, self.defender) if self.on_a_player else self.game.is_gm

    def findable(self) -> list[Aspect]:
        """Players' sheets are open, so any aspect of theirs can be found; elsewhere only a hidden one.

        A player who picks is offered only what they know of themself.
        """
        room, picker = self.contest.room, self.game.viewer
        found = [
            one for one in aspects.on(self.subject) if not one.seen_by(room) or (self.on_a_player and not one.placed)
        ]
        return [one for one in found if one.seen_by(picker)]

    def title(self) -> str:
        return f"Assessment: {self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        where = aspects.place_name(self.subject, self.contest.room)
        if self.contest.succeeds:
            return Outcome(f"{self.who} sizes up {where}", Tone.SUCCESS)
        return Outcome(f"{self.who} learns nothing about {where}", Tone.FAILURE)

    def choices(self) -> list[Step]:
        return [self.step("Pick what comes to light", "findings")]

    def land(self, answer: Answer) -> Outcome:
        findable = self.findable()
        if not findable:
            return Outcome(f"{self.outcome().text}: there is nothing more to find", Tone.DRAW)
        if answer.aspect is None and len(findable) > 1:
            raise Refused("Pick which aspect comes to light, here or with /accept aspect.", *self.choices())
        keyed = [one for one in findable if answer.aspect in (None, one.key)]
        found = keyed[0] if keyed else aspects.find(self.game, answer.aspect or "", findable)
        aspects.uncover(self.game, found)
        aspects.grant_tag(self.game, self.subject, found.name, self.actor, scenes=2)
        room = self.contest.room
        what, where = aspects.as_uncovered(found, room), aspects.place_name(self.subject, room)
        return Outcome(f"{self.who} uncovers {what} on {where}: one free tag", Tone.SUCCESS)
