"""Placing, declaring, uncovering and guessing at aspects."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, contests, fate, offers, people, rolls, stakes
from sidespeak_rules.engine.action import Action, CardId, CharacterId, Words
from sidespeak_rules.engine.aspects import Aspect, AspectId
from sidespeak_rules.engine.rolls import NONE, Extras
from sidespeak_rules.engine.stakes import Bargain, Stakes
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.adjusting import Adjust
from sidespeak_rules.moves.answering import Accept, Refuse
from sidespeak_rules.moves.rolling import DefenceWithoutOpponent, OpponentOrDifficulty
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, Result
from sidespeak_rules.state.offer import GuessTerms, Offer
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.state.stakes import AssessmentStake, DeclarationStake, ManeuverStake
from sidespeak_rules.text import NotThere, clean

STICKY_FROM = 3
DECLARATION_DIFFICULTIES = (0, 2, 4, 6)
_ASSESSMENT_SCENES = 2  # its free tag outlasts the scene that it was made in


class NotTemporary(Refused):
    aspect: Aspect


class CannotBeAvoided(Refused):
    contest: Contest


class OwnAspects(Refused):
    character: Character


class NoDifficultyYet(Refused):
    pass


class WhichAspect(Refused):
    card: Contest | Offer


class UnusualDeclaration(Fact):
    skill: str


class AspectPlaced(Fact):
    contest: Contest
    sticky: bool


class AspectAvoided(Fact):
    character: Character
    name: str


class NothingToFind(Fact):
    contest: Contest


class AspectUncovered(Fact):
    finder: Character
    aspect: Aspect


class Guessed(Fact):
    guesser: Character
    words: str
    bearer: Character | None


class GuessedRight(Fact):
    guesser: Character
    aspect: Aspect


class GuessedWrong(Fact):
    guesser: Character
    words: str


def _oppose(
    table: Table,
    contest: Contest,
    opponent: Character | None,
    fitting: Sequence[str],
    difficulty: int | None,
    defence: str | None,
) -> None:
    if opponent and difficulty is not None:
        raise OpponentOrDifficulty
    if defence and not opponent:
        raise DefenceWithoutOpponent
    if opponent:
        contest.defence = rolls.defender(table, opponent, fitting, defence)
    else:
        contest.difficulty = ladder.MEDIOCRE if difficulty is None else difficulty
        contest.difficulty_by_hand = difficulty is not None and not table.is_gm


# Maneuvers


class Maneuver(Action):
    """Put a temporary aspect on someone or on the scene, and earn a free tag on it; or take one off."""

    actor: CharacterId
    skill: str
    aspect: Words = ""
    target: CharacterId | None = None
    difficulty: int | None = None
    defence: str | None = None
    keep: bool = False
    removing: AspectId | None = None  # in place of an aspect and a target
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        actor = people.actor(table, self.actor)
        if self.removing is None:
            name, bearer = clean(self.aspect, "aspect", limits.ASPECT), people.known_if_any(table, self.target)
        else:
            found = aspects.pick(table, self.removing, aspects.within_reach(table, [actor]))
            if not found.placed or not found.seen_by(table.room):
                raise NotTemporary(found)
            name, bearer = found.name, found.character
        side = rolls.side_for(table, actor, self.skill, self.extras)
        stake = ManeuverStake(
            aspect=name, bearer=bearer.id if bearer else None, keep=self.keep, remove=self.removing is not None
        )
        contest = Contest(stake=stake, actor=side)
        assert side.skill
        fitting = table.rules.defences(side.skill, table.rules.track_for(side.skill))
        _oppose(table, contest, None if bearer is actor else bearer, fitting, self.difficulty, self.defence)
        contests.roll(table, contest, extras=self.extras)


class ManeuverStakes(Stakes[ManeuverStake]):
    @property
    def victim(self) -> Character | None:
        return self.defender if self.contest.defence else None

    @property
    def sticky(self) -> bool:
        return self.contest.shifts >= STICKY_FROM if self.stake.sticky is None else self.stake.sticky

    @property
    def avoidable(self) -> bool:
        return self.waits and self.settler is not self.actor and not self.stake.remove

    def choices(self) -> list[Action] | None:
        payer = fate.purse(self.table, self.settler)
        # An NPC's purse is a secret, so its choice is always shown.
        if self.avoidable and (payer.secret_sheet or payer.fate_points):
            return [Accept(self.contest.id), Avoid(self.contest.id)]
        return None

    def land(self) -> Fact:
        bearer, name = self.table.bearer(self.stake.bearer), self.stake.aspect
        if self.stake.remove:
            bearer.aspects.remove(name)
            return super().land()
        zone = people.zone(self.table, self.actor) if isinstance(bearer, Scene) else None
        aspects.place(self.table, bearer, name, fragile=not self.sticky, zone=zone)
        aspects.grant_tag(self.table, bearer, name, self.actor, keep=self.stake.keep)
        return AspectPlaced(self.contest, self.sticky)

    def avoid(self) -> Fact:
        news = AspectAvoided(self.defender, self.stake.aspect)
        fate.spend(self.table, self.defender, 1, news)
        self.stake.avoided = True
        return news

    def result_of(self, landed: Fact) -> Result | None:
        return "miss" if self.stake.avoided else None

    def lift(self) -> None:
        if self.stake.avoided:
            self.stake.avoided = False
            fate.refund(self.table, self.defender, 1)


class Avoid(Action):
    """Pay a fate point to keep a maneuver's aspect off."""

    card: CardId

    def apply(self, table: Table) -> None:
        contest = contests.still_open(table, self.card)
        now = stakes.of(table, contest)
        if not (isinstance(now, ManeuverStakes) and now.avoidable):
            raise CannotBeAvoided(contest)
        people.require_control(table, now.settler)
        contests.settle(table, contest, now.avoid)


# Declarations


class Declare(Action):
    """Make up a fact with a knowledge skill. With no difficulty, the GM sets one."""

    actor: CharacterId
    aspect: Words = ""
    skill: str | None = None
    target: CharacterId | None = None
    difficulty: int | None = None
    keep: bool = False
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        actor, bearer = people.actor(table, self.actor), people.known_if_any(table, self.target)
        skill = self.skill or rolls.best(table, actor, table.rules.uses.declare)
        stake = DeclarationStake(aspect=clean(self.aspect, "aspect", limits.ASPECT), bearer=self.target, keep=self.keep)
        contest = Contest(stake=stake, actor=rolls.side_for(table, actor, skill, self.extras))
        contest.difficulty = self.difficulty
        contest.difficulty_by_hand = self.difficulty is not None and not table.is_gm
        if skill not in table.rules.uses.knowledge:
            contests.note(table, contest, UnusualDeclaration(skill))
        contests.roll(table, contest, *filter(None, [bearer]), extras=self.extras)


class DeclarationStakes(Stakes[DeclarationStake]):
    @property
    def undecided(self) -> bool:
        return self.contest.difficulty is None

    @property
    def result(self) -> Result:
        return "undecided" if self.undecided else super().result

    @property
    def victim(self) -> Character | None:
        return None if self.stake.bearer is None else self.table.character(self.stake.bearer)

    @property
    def waits_on(self) -> int:
        return self.table.campaign.gm if self.undecided else super().waits_on

    def choices(self) -> list[Action] | None:
        if self.undecided:
            return [Adjust(self.contest.id, difficulty=rank) for rank in DECLARATION_DIFFICULTIES]
        return None

    def land(self) -> Fact:
        if self.undecided:
            raise NoDifficultyYet
        bearer = self.table.bearer(self.stake.bearer)
        aspects.place(self.table, bearer, self.stake.aspect, fragile=False)
        aspects.grant_tag(self.table, bearer, self.stake.aspect, self.actor, keep=self.stake.keep)
        return AspectPlaced(self.contest, sticky=True)


# Assessments and guesses


class Assess(Action):
    """Study someone, or the scene, to uncover an aspect and earn a free tag on it."""

    actor: CharacterId
    target: CharacterId | None = None
    skill: str | None = None
    difficulty: int | None = None
    defence: str | None = None
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        actor, subject, uses = (
            people.actor(table, self.actor),
            people.known_if_any(table, self.target),
            table.rules.uses,
        )
        if actor is subject:
            raise OwnAspects(actor)
        skill = self.skill or (uses.assess_person if subject else uses.assess_place)
        contest = Contest(stake=AssessmentStake(), actor=rolls.side_for(table, actor, skill, self.extras))
        _oppose(table, contest, subject, uses.resist_assessment, self.difficulty, self.defence)
        contests.roll(table, contest, extras=self.extras)


class AssessmentStakes(Stakes[AssessmentStake]):
    """A player picks what is found out about their own character, and the GM picks the rest."""

    @property
    def victim(self) -> Character | None:
        return self.defender if self.contest.defence else None

    @property
    def subject(self) -> Character | Scene:
        return self.victim or self.table.scene

    @property
    def on_a_player(self) -> bool:
        return self.victim is not None and not self.victim.secret_sheet

    @property
    def waits_on(self) -> int:
        return super().waits_on if self.on_a_player else self.table.campaign.gm

    def may_settle(self) -> bool:
        return super().may_settle() if self.on_a_player else self.table.is_gm

    def findable(self) -> list[Aspect]:
        """Any of a player's own aspects can be found, and elsewhere a hidden one; but only one that the user knows."""
        room, known = self.contest.room, aspects.known(self.table, [self.subject])
        return [one for one in known if not one.seen_by(room) or (self.on_a_player and not one.placed)]

    def choices(self) -> list[Action] | None:
        found: list[Action] = [Uncover(self.contest.id, aspect.id) for aspect in self.findable()]
        return found if found and self.may_settle() else None

    def land(self) -> Fact:
        findable = self.findable()
        if len(findable) > 1:
            raise WhichAspect(self.contest)
        return self.uncover(findable[0].id) if findable else NothingToFind(self.contest)

    def uncover(self, wanted: AspectId) -> Fact:
        found = aspects.pick(self.table, wanted, self.findable())
        aspects.uncover(self.table, found)
        aspects.grant_tag(self.table, self.subject, found.name, self.actor, scenes=_ASSESSMENT_SCENES)
        return AspectUncovered(self.actor, found)

    def result_of(self, landed: Fact) -> Result | None:
        return "draw" if isinstance(landed, NothingToFind) else None


class Guess(Action):
    """The GM judges every guess, so that a right one and a wrong one look the same until then."""

    actor: CharacterId
    aspect: Words = ""
    target: CharacterId | None = None

    def apply(self, table: Table) -> None:
        actor, bearer = people.mine(table, self.actor), people.known_if_any(table, self.target)
        terms = GuessTerms(aspect=clean(self.aspect, "guess", limits.ASPECT), bearer=self.target)
        offers.put(table, Offer(character=actor.id, terms=terms), Guessed(actor, terms.aspect, bearer))


class GuessBargain(Bargain[GuessTerms]):
    def findable(self) -> list[Aspect]:
        hidden = aspects.unknown_to(self.offer.room, self.table.bearer(self.terms.bearer))
        return hidden if self.table.is_gm else []

    def choices(self) -> list[Action]:
        return [*(Uncover(self.offer.id, aspect.id) for aspect in self.findable()), Refuse(self.offer.id)]

    def accept(self) -> None:
        raise WhichAspect(self.offer)

    def uncover(self, wanted: AspectId) -> None:
        found = aspects.pick(self.table, wanted, self.findable())
        aspects.uncover(self.table, found)
        offers.end(self.table, self.offer, GuessedRight(self.character, found))

    def refuse(self) -> None:
        offers.end(self.table, self.offer, GuessedWrong(self.character, self.terms.aspect))


class Uncover(Action):
    """Pick the aspect that an assessment, or a good guess, brings to light."""

    card: CardId
    aspect: AspectId

    def apply(self, table: Table) -> None:
        if isinstance(table.docs.peek(self.card), Offer):
            guess = offers.to_answer(table, self.card)
            if not isinstance(guess, GuessBargain):
                raise NotThere
            guess.uncover(self.aspect)
            return
        now = stakes.of(table, contests.still_open(table, self.card))
        if not (isinstance(now, AssessmentStakes) and now.waits):
            raise NotThere
        contests.require_say(now)
        contests.settle(table, now.contest, lambda: now.uncover(self.aspect))


class Aspects(Topic):
    readings: ClassVar[dict[type, Any]] = {
        ManeuverStake: ManeuverStakes,
        DeclarationStake: DeclarationStakes,
        AssessmentStake: AssessmentStakes,
        GuessTerms: GuessBargain,
    }

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        skill = rolls.best(table, actor, list(actor.sheet.skills) or table.rules.uses.brawling)
        for target in (None, *(one.id for one in people.present(table))):
            yield Maneuver(actor.id, skill, target=target)
            yield Assess(actor.id, target)
            yield Declare(actor.id, target=target)
            yield Guess(actor.id, target=target)
        temporary = (aspect for aspect in aspects.within_reach(table, [actor]) if aspect.placed)
        yield from (Maneuver(actor.id, skill, removing=aspect.id) for aspect in temporary)

    def options_on(self, table: Table, contest: Contest) -> Iterator[Action]:
        now = stakes.of(table, contest)
        if table.is_gm and isinstance(now, ManeuverStakes) and not now.stake.remove:
            yield Adjust(contest.id, sticky=not now.sticky)

    def forget(self, table: Table, character: Character) -> None:
        for held in (table.scene.aspects, *(one.aspects for one in table.docs.every(Character))):
            held.tags = [tag for tag in held.tags if tag.maker != character.id]
