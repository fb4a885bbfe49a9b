"""The words for minions and companions."""

from sidespeak.english import possessive
from sidespeak.features.shared.voice import word
from sidespeak_rules.moves import followers

word(
    followers.ActsAlone,
    lambda f, v: f"{v.name(f.payer)} pays 1 fate point for {v.name(f.companion)} to act alone in this scene.",
)
word(
    followers.AwayForTheScene,
    lambda f, v: (
        f"{v.name(f.companion)} leaves {possessive(v.name(f.leader))} side, and gives no help there "
        "until the scene ends or it is attached again."
    ),
)
word(followers.Attached, lambda f, v: f"{v.does(f.follower, 'is', 'are')} attached to {v.name(f.leader)}")
word(
    followers.GroupSplit,
    lambda f, v: f"{v.name(f.group)} split: {f.group.standing} stay, and {f.part.count} become {v.name(f.part)}",
)
word(
    followers.LeaderRollsForThem,
    lambda r, _: f"{r.minions.name} are attached to a leader, who rolls for them. /npc detach frees them.",
)
word(
    followers.LeaderIsOnStage,
    lambda r, _: (
        f"{r.leader.name} is on stage, and attached minions are where their leader is. Leave leader or offstage out."
    ),
)
word(followers.NoLeader, lambda r, _: f"Say who leads {r.follower.name}, with the option leader.")
word(followers.AlreadyAttached, lambda r, _: f"{r.follower.name} is already attached to {r.leader.name}.")
word(
    followers.AlreadyLeads,
    lambda r, _: f"{r.leader.name} already leads {r.minions.name}. Use /npc detach on them first.",
)
word(followers.NotAttached, lambda r, _: f"{r.follower.name} is not attached to anyone.")
word(
    followers.CannotSpare,
    lambda r, _: f"{r.minions.name} has {r.minions.standing} standing, so can't spare {r.number}. Leave at least one.",
)
word(followers.Summoned, lambda f, v: f"{v.name(f.leader)} summons {v.name(f.companion)}, for 1 fate point")
word(followers.NotSummonable, lambda r, _: f"{r.companion.name} is not Summonable. The GM can bring them in.")
word(
    followers.NoNeedToSummon,
    lambda r, _: f"{r.companion.name} is already with {r.leader.name}, or {r.leader.name} is in no scene.",
)
