"""The campaign's settings, its GM, its pace and its game sessions."""

from dataclasses import replace
from typing import Any, Literal

from sidespeak_rules import limits
from sidespeak_rules.campaign import CAMPAIGN, Campaign, Clock
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import clock, fate, offers, people, sides, waiting
from sidespeak_rules.moves import casting
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.scene import SCENE, Scene
from sidespeak_rules.text import clean, count, series, within
from sidespeak_rules.views import campaign as campaign_view
from sidespeak_rules.views import chronicle

DEFAULT_DEADLINE = 24


def start(game: Game, name: str, gm: int | None = None) -> None:
    campaign = game.docs.add(Campaign(clean(name, "campaign's name", limits.NAME), gm or game.user))
    game.docs.add(Scene())
    game.docs.add(Clock())
    game.nature = "bookkeeping"
    game.in_the_open("A campaign")
    game.tell(f"{campaign.name} begins", spoken=False)
    game.shows.append(campaign_view.rules(game, opening=True))


def rules(game: Game, /, **settings: Any) -> Panel | None:
    given = {name: value for name, value in settings.items() if value is not None}
    if not given:
        return campaign_view.rules(game)
    game.require_gm("change the rules", "With no options, /campaign rules shows them.")
    game.in_the_open()
    within(given.get("stunts", 0), "number of stunts", 0, limits.STUNTS)
    within(given.get("tinkerer_refresh", 3), "Tinkerer's price in refresh", 2, 3)
    game.campaign.settings = replace(game.settings, **given)
    explained = game.settings.explained()
    for name in (name.replace("_", "-") for name in given):
        game.tell(f"The setting {name} is now {explained[name][0]}. {explained[name][1]}")
    game.redraws.update(one.id for one in game.docs.every(Contest) if not one.verdict)
    return None


def hand_over(game: Game, gm: int, *, gm_has_left: bool = False) -> None:
    if not gm_has_left:
        game.require_gm("name another GM", "If they leave the server, anyone with Manage Channels can.")
    if gm == game.campaign.gm:
        raise Refused("They are the GM already.")
    game.campaign.gm = gm
    game.in_the_open()
    game.nature = "final"  # the old GM can't undo their way back in
    game.redraws.update(wait.card.id for wait in waiting.waits(game))
    game.tell("The campaign has a new GM")
    game.calls.append(Call([gm], f"You are now the GM of {game.campaign.name}. /status shows what is open."))


def pace(game: Game, pace: Literal["live", "post"] | None = None, hours: int | None = None) -> Panel | None:
    if pace is None and hours is None:
        return campaign_view.rules(game)
    game.require_gm("set the pace")
    game.in_the_open()
    campaign = game.campaign
    if pace == "live" and hours is not None:
        raise Refused("A live game has no deadline. For one, choose the pace post.")
    campaign.deadline_hours = None
    if pace == "live":
        game.tell("The game is live: turns go in order, with no deadlines")
        return None
    campaign.deadline_hours = within(
        DEFAULT_DEADLINE if hours is None else hours, "deadline in hours", 1, limits.DEADLINE_HOURS
    )
    clock.of(game).deadlines.clear()
    game.tell(f"The game is by post, with {count(campaign.deadline_hours, 'hour')} to answer. Turns go in any order")
    return None


def start_session(game: Game, *, refresh: bool = True) -> None:
    game.require_gm("start a game session")
    game.in_the_open()
    campaign = game.campaign
    if campaign.in_session:
        number = len(campaign.sessions)
        raise Refused(
            f"Session {number} is already under way. /session end finishes it.",
            Step(f"End it, and start session {number + 1}", "next-session", CAMPAIGN, "y" if refresh else ""),
        )
    campaign.sessions.append(game.number)
    campaign.in_session = True
    offers.let_refusals_stand(game)
    game.tell(f"Session {len(campaign.sessions)} begins" + ", with no refresh" * (not refresh))
    for character in game.docs.every(Character):
        casting.renew(character)
        sides.renew_stunts(character, "scene", "session")
    if refresh and (party := people.party(game)):
        for one in party:
            fate.give(game, one, max(0, one.sheet.refresh(game.settings) - one.fate_points), opening=True)
        game.tell(f"Fate points: {series(f'{one} {one.fate_points}' for one in party)}")


def end_session(game: Game) -> None:
    game.require_gm("end a game session")
    game.in_the_open()
    if not game.campaign.in_session:
        raise Refused("No game session is under way. /session start begins one.")
    game.campaign.in_session = False
    game.tell(f"Session {len(game.campaign.sessions)} ends", spoken=False)
    if game.scene.conflict:
        game.whisper("The conflict is still under way, for next time. /conflict end finishes it")
    game.shows.append(chronicle.recap(game))


def resume(game: Game, how: str) -> None:
    """Put a campaign that has arrived in a channel back on the table: the cards that wait, and the board."""
    game.in_the_open()
    game.names_a_secret = True  # an export is full of them, and it is one of the command's options
    game.tell(f"{game.campaign.name} {how}. /status shows what waits on you")
    game.posts += [wait.card.id for wait in waiting.waits(game) if wait.card.audience is None][:10]
    game.posts += [SCENE] * bool(game.scene.name or game.scene.conflict)
