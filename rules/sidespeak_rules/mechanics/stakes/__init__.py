"""What is at stake in each kind of contest, and how it lands."""

from typing import Any

from sidespeak_rules import contest as saved
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics.stakes import alarm, aspect, attack, block, casting, errand, roll
from sidespeak_rules.mechanics.stakes.base import Stakes

_KINDS: dict[type, type[Stakes[Any]]] = {
    saved.Roll: roll.RollStakes,
    saved.Attack: attack.AttackStakes,
    saved.Maneuver: aspect.ManeuverStakes,
    saved.Declaration: aspect.DeclarationStakes,
    saved.Assessment: aspect.AssessmentStakes,
    saved.Casting: casting.CastingStakes,
    saved.Blocking: block.BlockStakes,
    saved.Sprint: errand.SprintStakes,
    saved.FirstAid: errand.FirstAidStakes,
    saved.Alarm: alarm.AlarmStakes,
    saved.Sneak: alarm.SneakStakes,
}


def of(game: Game, contest: saved.Contest) -> Stakes[Any]:
    return _KINDS[type(contest.stake)](game, contest, contest.stake)
