"""The words for a campaign, its pace, its game sessions and its deadlines."""

from sidespeak.english import count, series
from sidespeak.features.shared.strategies import words_for
from sidespeak.features.shared.voice import Voice, fixed, several, word
from sidespeak_rules import systems
from sidespeak_rules.moves.campaign import campaigns, deadlines


def _pace(fact: campaigns.PaceSet, voice: Voice) -> str:
    order = words_for(systems.for_rules(voice.table.rules, by_post=fact.hours is not None)).turn_order.summary
    if fact.hours is None:
        return f"The game is live: {order}, with no deadlines"
    return f"The game is by post, with {count(fact.hours, 'hour')} to answer. {order.capitalize()}"


word(campaigns.CampaignBegan, lambda f, _: f"{f.name} begins")
fixed(campaigns.NewGM, "The campaign has a new GM")
word(campaigns.YouAreGM, lambda _, v: f"You are now the GM of {v.table.campaign.name}. /status shows what is open.")
word(campaigns.PaceSet, _pace)
word(campaigns.SessionBegan, lambda f, _: f"Session {f.number} begins{'' if f.refresh else ', with no refresh'}")
word(
    campaigns.Refreshed,
    lambda f, v: f"Fate points: {series(f'{one} {one.last_seen_by(v.viewer).fate_points}' for one in f.party)}",
)
word(campaigns.SessionEnded, lambda f, _: f"Session {f.number} ends")
fixed(campaigns.ConflictGoesOn, "A conflict is still under way, for next time. /conflict end finishes it")
fixed(deadlines.Reminder, "A reminder: this waits on you.")
fixed(deadlines.Overdue, "This is past its deadline. You can settle it for them, or keep waiting.")
word(deadlines.ExchangeReminder, lambda f, v: f"A reminder: this exchange waits on {several(f.late, v)}.")
word(
    deadlines.ExchangeOverdue,
    lambda f, v: f"The exchange is past its deadline, and still waits on {several(f.late, v)}.",
)
fixed(campaigns.AlreadyBegun, "This channel has a campaign already.")
fixed(campaigns.AlreadyGM, "They are the GM already.")
word(campaigns.SessionUnderWay, lambda r, _: f"Session {r.number} is already under way. /session end finishes it.")
fixed(campaigns.NoSession, "No game session is under way. /session start begins one.")
