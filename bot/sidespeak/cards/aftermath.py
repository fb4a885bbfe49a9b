"""What follows on the screen from an action: it is all worked out from the facts, and from what changed."""

from sidespeak.cards import board as board_view
from sidespeak.cards import campaign as campaign_view
from sidespeak.cards import chronicle, replies
from sidespeak.cards import status as status_view
from sidespeak.cards.bulletin import Bulletin
from sidespeak_rules.characters import advancement
from sidespeak_rules.engine import contests, turns
from sidespeak_rules.engine.table import Table
from sidespeak_rules.game import Played
from sidespeak_rules.moves import alarms, campaigns, conflicts, scenes, undoing
from sidespeak_rules.state.campaign import CAMPAIGN, MAIN_SCENE
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.journal import Event
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.request import Draft, Request
from sidespeak_rules.state.scene import Scene

# These are whispered as a result of play, so they say nothing about what the command's options held.
_UNASKED_FOR = (conflicts.LeftOut, campaigns.ConflictGoesOn, alarms.AlarmWentOff, advancement.Awarded)


def of(played: Played, before: Table, *, had_options: bool) -> Bulletin:
    """`before` is the game as the action found it."""
    table, shows = played.table, []
    if played.facts(campaigns.CampaignBegan):
        return Bulletin(table, played.events, shows=[campaign_view.opening(table)])
    if played.facts(campaigns.SessionEnded):
        shows.append(chronicle.recap(before))
    return Bulletin(
        table,
        played.events,
        replies.to(played, before),
        shows,
        posts=[*table.posted, MAIN_SCENE] if _brings_a_board(played, before) else table.posted,
        outdated=_outdated(played, before),
        board_is_over=bool(played.facts(scenes.SceneEnded)),
        discreet=had_options and any(_is_whispered(event, table) for event in played),
    )


def _is_whispered(event: Event, table: Table) -> bool:
    return not table.room.knows(event.audience) and not isinstance(event.fact, _UNASKED_FOR)


def _brings_a_board(played: Played, before: Table) -> bool:
    if played.facts(undoing.Undone):
        return board_view.is_up(played.table.scene) and not board_view.is_up(before.scene)
    return any(
        isinstance(event.fact, scenes.SceneBegan | conflicts.ConflictBegan | turns.ExchangeBegan) for event in played
    )


def _outdated(played: Played, before: Table) -> set[int]:
    """Return the cards that changed or that look different now, and the board if anything on it may have changed."""
    table, outdated = played.table, set()
    for key in played.changed:
        document = table.docs.peek(key) or table.docs.gone.get(key) or before.docs.peek(key)
        if isinstance(document, Card):
            outdated.add(key)
        elif not isinstance(document, Draft):
            outdated.add(MAIN_SCENE)
    for key in _near(played, before) - outdated:
        was, now = before.docs.peek(key), table.docs.peek(key)
        if was and now and status_view.card(before, was) != status_view.card(table, now):
            outdated.add(key)
    return outdated


def _near(played: Played, before: Table) -> set[int]:
    """Return the cards that are drawn from something that changed."""
    docs = played.table.docs
    near = {*docs.ids(Offer), *docs.ids(Request)}
    if CAMPAIGN in played.changed:
        return near | set(docs.ids(Contest))
    for document in map(docs.peek, played.changed):
        if isinstance(document, Character):
            near.update(contests.borne_on_by(played.table, document))
        elif isinstance(document, Contest):  # one hit may now settle before another
            near.update(key for party in document.parties for key in played.table.character(party).cards)
        elif isinstance(document, Scene):
            for scene in (before.scene, document):
                near.update(each.earned_on for each in scene.counterattacks)
                near.update(key for spin in scene.spins for key in (spin.earned_on, spin.next_action) if key)
    return near
