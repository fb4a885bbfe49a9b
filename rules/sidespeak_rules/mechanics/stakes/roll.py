"""A plain roll: alone, against a difficulty, or against someone else."""

from sidespeak_rules import ladder
from sidespeak_rules.contest import Roll
from sidespeak_rules.mechanics.stakes.base import Outcome, Stakes
from sidespeak_rules.panel import Tone
from sidespeak_rules.text import count, quote


class RollStakes(Stakes[Roll]):
    takes_turn = False

    @property
    def waits(self) -> bool:
        return False

    def title(self) -> str:
        return self.stake.reading + (f" · {quote(self.stake.comment)}" if self.stake.comment else "")

    def outcome(self) -> Outcome:
        contest, side = self.contest, self.contest.actor
        effort = ladder.rung(side.total) if side.ladder else str(side.total)
        margin = abs(contest.shifts)
        if contest.defence and contest.defence.total == contest.opposition(contest.defence.total):
            if not margin:
                return Outcome(f"{self.who} and {contest.defence.name} draw", Tone.DRAW)
            winner, loser = (side, contest.defence) if contest.succeeds else (contest.defence, side)
            text = f"{winner.name} beats {loser.name} by {margin}{', with spin' * (margin >= ladder.SPIN)}"
            return Outcome(text, Tone.SUCCESS if contest.succeeds else Tone.FAILURE)
        if contest.opposition(None) is None:
            return Outcome(f"{self.who} rolls {effort}" if self.who else effort, Tone.ROLL)
        if contest.succeeds:
            verb = f"{self.who} succeeds" if self.who else "Success"
            return Outcome(f"{verb} with {count(margin, 'shift')}: {effort}", Tone.SUCCESS)
        return Outcome(f"{f'{self.who} fails' if self.who else 'Failure'} {self.by()}: {effort}", Tone.FAILURE)
