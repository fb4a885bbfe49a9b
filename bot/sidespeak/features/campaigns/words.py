"""The words for a campaign, its pace, its game sessions and its deadlines."""

from sidespeak.english import count, quote, series
from sidespeak.features.shared.strategies import words_for
from sidespeak.features.shared.voice import Voice, fixed, several, word
from sidespeak_rules import getting_started, systems
from sidespeak_rules.moves.campaign import campaigns, deadlines


def _pace(fact: campaigns.PaceSet, voice: Voice) -> str:
    order = words_for(systems.for_rules(voice.table.rules, by_post=fact.hours is not None)).turn_order.summary
    if fact.hours is None:
        return f"The game is now live, with no deadlines. {order.capitalize()}"
    return f"The game is now played by post. Everyone has {count(fact.hours, 'hour')} to answer. {order.capitalize()}"


word(campaigns.CampaignBegan, lambda f, _: f"{f.name} begins")
fixed(campaigns.NewGM, "The campaign has a new GM")
word(campaigns.YouAreGM, lambda _, v: f"You are now the GM of {v.table.campaign.name}. Use /gm to run the game.")
word(campaigns.PaceSet, _pace)
word(
    campaigns.SessionBegan,
    lambda f, _: f"Session {f.number} begins{'' if f.refresh else '. Fate points stay as they are'}",
)
word(
    campaigns.Refreshed,
    lambda f, v: f"Fate points: {series(f'{one} has {one.last_seen_by(v.viewer).fate_points}' for one in f.party)}",
)
word(campaigns.SessionEnded, lambda f, _: f"Session {f.number} ends")
fixed(campaigns.ConflictGoesOn, "The conflict is not over, and will go on next time. The GM can end it from /gm")
fixed(deadlines.Reminder, "A reminder: the game is waiting for your answer.")
fixed(deadlines.Overdue, "This is past its deadline. You can decide for them, or keep waiting.")
word(deadlines.ExchangeReminder, lambda f, v: f"A reminder: {several(f.late, v)} must still act in this exchange.")
word(
    deadlines.ExchangeOverdue,
    lambda f, v: f"Time is up for this exchange, and it is still waiting for {several(f.late, v)}.",
)
fixed(campaigns.AlreadyBegun, "This channel has a campaign already. To start another, use a different channel.")
fixed(campaigns.AlreadyGM, "That person is already the GM.")
word(
    campaigns.SessionUnderWay,
    lambda r, _: f"Session {r.number} is still going. It must end before the next one can start.",
)
fixed(campaigns.NoSession, "There is no session to end. You can start one from /gm.")
word(
    getting_started.PitchSet,
    lambda f, _: "The GM removed the pitch" if f.removed else "The GM wrote a new pitch. Read it with /campaign about",
)
word(getting_started.AspectProposed, lambda f, _: f"A player proposes an aspect for the campaign: {quote(f.name)}")
word(getting_started.AspectDeclined, lambda f, _: f"The GM declined the aspect {quote(f.name)}")
word(getting_started.AdventureBegan, lambda f, _: f"You are playing {f.name}. Players, type /act to choose a hero")
fixed(getting_started.SamePitch, "That is the same as before, so the pitch was not changed.")
word(getting_started.AlreadyACampaignAspect, lambda r, _: f"{quote(r.name)} is already an aspect of this campaign.")
word(getting_started.AlreadyProposed, lambda r, _: f"{quote(r.name)} is already proposed, and is waiting for the GM.")
fixed(
    getting_started.PlayHasBegun,
    "This campaign has already begun, so nothing was changed. Go on with /gm, "
    "or start a new campaign in another channel to play the example.",
)
