"""Works out which character a command is about, especially when it names none."""

from collections.abc import Iterable, Sequence

from sidespeak.english import possessive
from sidespeak.errors import Explained
from sidespeak.lookup.by_name import Lookup
from sidespeak_rules.characters import drafting
from sidespeak_rules.engine import people, resolvers, turns, waiting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall


class Unclear(Explained):
    """A refusal that asks the user to pick which character acts."""

    text: str = "Who acts? Pick a character."
    names: Sequence[str] = ()


def named(lookup: Lookup, as_: str | None) -> Character | None:
    """Return the character that the user says they act as."""
    name = lookup.picked if as_ is None else as_
    return None if name is None else lookup.follow(people.require_control(lookup.table, lookup.character(name)))


def takes_action(lookup: Lookup, as_: str | None, *, other_than: Character | None = None) -> Character:
    """Return the character who takes an action that uses a turn, preferring the user's whose turn it is."""
    table = lookup.table
    if character := named(lookup, as_):
        return character
    if other_than and table.is_gm:
        lookup.follow(other_than)
    up = mine_among(table, [one for one in turns.awaited(table) if one is not other_than])
    if len(up) == 1 or (up and not table.is_gm):
        return _unless_only_lent(table, up[0])
    return acts(lookup, None, other_than=other_than)


def _unless_only_lent(table: Table, up: Character) -> Character:
    """Return the character whose turn it is, or ask first if the user is only their stand-in.

    In play by post, one press too many must not spend the turn of a character who is only lent.
    """
    conflict, active = table.scene.conflict, next(iter(people.own(table)), up)
    lent = up.stand_in == table.user and not table.is_gm
    if table.campaign.by_post and lent and active is not up and conflict and active.id in conflict.order:
        raise Unclear(f"{active.name} has no turn left. Who acts?", names=[up.name, active.name])
    return up


def mine_among(table: Table, up: Iterable[Character]) -> list[Character]:
    """Return those of these characters that the user plays.

    In play by post several characters have the turn at once, so a player's active character is put first. Every button
    and command uses this order.
    """
    mine = [one for one in up if people.plays(table, one)]
    if table.is_gm or not table.campaign.by_post:
        return mine
    first = [one for one in people.own(table) if one in mine]
    return [*first, *(one for one in mine if one not in first)]


def rolls(lookup: Lookup, as_: str | None, skill: str | None, opponent: Character | None) -> Character:
    """Return who makes a plain roll, preferring a character whom a call for rolls asks for that skill."""
    table = lookup.table
    if as_ is None and not opponent and table.docs.ids(RollCall):  # listing what waits reads every open card
        calls = [wait for wait in waiting.on_me(table) if isinstance(wait.card, RollCall) and wait.card.skill == skill]
        asked = [wait.character for wait in calls if wait.character and wait.character.is_in(table.action_scene)]
        if first := next((one for one in people.own(table) if one in asked), None):
            return first
    return acts(lookup, as_, other_than=opponent)


def acts(lookup: Lookup, as_: str | None, *, other_than: Character | None = None, answering: bool = False) -> Character:
    """Return the character that a command acts as, or ask the user if that is unclear.

    `other_than` is the command's target. Pass `answering` if the command may be the answer to a card.
    """
    table = lookup.table
    if character := named(lookup, as_) or _likeliest(table, other_than, answering=answering):
        return lookup.follow(character)
    if not table.is_gm:
        if other_than and people.plays(table, other_than):
            return other_than
        raise _no_character(table)
    return _only_npc(lookup, other_than)


def _only_npc(lookup: Lookup, other_than: Character | None) -> Character:
    """Return the one NPC that the GM could mean, or else ask them to pick a character."""
    table = lookup.table
    others = [one for one in people.listed(table) if not other_than or one.id != other_than.id]
    others = [one for one in others if one.role != "vehicle" and (one.scene is not None or not one.hidden)]
    npcs = [one for one in others if one.player is None]
    npcs = [one for one in npcs if one.scene == table.action_scene] or npcs
    if len(npcs) == 1 and table.character(npcs[0].id).seen_by(lookup.room):
        return table.character(npcs[0].id)
    if not others:
        raise Explained("There is nobody to act as yet. Add someone with /npc add.")
    present = table.scene.conflict.order if table.scene.conflict else []
    others.sort(key=lambda one: (one.player is not None, one.id not in present, one.scene != table.action_scene))
    raise Unclear(names=[one.name for one in others])


def acts_if_clear(lookup: Lookup, as_: str | None) -> Character | None:
    """Return the character that a command acts as, or None instead of asking the user."""
    try:
        return named(lookup, as_) or _likeliest(lookup.table, None)
    except Unclear:
        return None


def _nearest_first(table: Table) -> list[Character]:
    """List the user's characters with the active one first.

    In a scene's thread, those who are in that scene come before the active one.
    """
    return sorted(people.own(table), key=lambda one: table.user_scene != MAIN_SCENE and not one.is_in(table.user_scene))


def _likeliest(table: Table, other_than: Character | None, *, answering: bool = False) -> Character | None:
    """Guess which character the user means: one who is waited on, or has the turn, or else the active one."""
    choices = _nearest_first(table)
    if table.is_gm or len(choices) > 1:
        due = _due_to_act(table, choices)
        if table.campaign.by_post and not answering:
            # A lent character can be due for days, and the user's other commands are not meant for them.
            due = [one for one in due if one.stand_in != table.user]
        choices = [*due, *choices]
    return next((one for one in choices if one is not other_than), None)


def _due_to_act(table: Table, own: list[Character]) -> list[Character]:
    """List the user's characters who are waited on, and then those who have the turn.

    If several NPCs have the turn and nobody is waited on, ask the GM which is meant.
    """
    waited_on = _waited_on(table)
    up = turns.awaited(table) or turns.up(table)
    npcs_up = [one for one in up if table.is_gm and one.player is None]
    if len(npcs_up) > 1 and not waited_on:
        raise Unclear(names=[one.name for one in (*npcs_up, *own)])
    return [*waited_on, *npcs_up, *(one for one in own if one in up)]


def _waited_on(table: Table) -> list[Character]:
    """List the user's characters that a card waits on, and that a command typed here could act as."""
    found = [wait.character for wait in waiting.on_me(table) if wait.character]
    reaches_every_scene = table.user_scene == MAIN_SCENE and not table.is_gm
    found = [one for one in found if one.is_in(table.action_scene) or reaches_every_scene]
    # Acting as a companion costs a fate point, so that is never assumed.
    return [one for one in found if people.plays(table, one) and one.role not in ("companion", "vehicle")]


def has_the_turn(lookup: Lookup, as_: str | None) -> Character:
    """Return the user's character who has the turn or is holding it. For the GM, it can be anyone's."""
    character = named(lookup, as_)
    table, conflict = lookup.table, turns.conflict(lookup.table)
    if character:
        return character
    left = list(turns.yet_to_act(table, conflict))
    mine = mine_among(table, left)
    if table.is_gm and left:
        return mine[0] if mine and table.campaign.by_post else left[0]
    if not mine:
        if (own := people.own(table)) and not any(one.id in conflict.order for one in own):
            raise Explained(
                f"{own[0].name} is not in this conflict. An action joins it, as does the GM's /conflict add."
            )
        raise Explained("You have no turn left in this exchange. The GM can pass anyone's.")
    up = turns.up(table)
    if character := next((one for one in mine if one in up or one.id in conflict.holding), None):
        return _unless_only_lent(table, character)
    advice = f"To give up or hold yours ahead of time, use /conflict next or /conflict hold with as:{mine[0].name}."
    raise Explained(f"It is {possessive(up[0])} turn, not yours. {advice}")


def concedes(lookup: Lookup, as_: str | None, opponent: Character | None) -> Character:
    """Return the character who offers a concession.

    A companion or a vehicle is never assumed to act, but one that is being hit is assumed to be the one who concedes.
    """
    cards = [wait.card for wait in waiting.on_me(lookup.table) if isinstance(wait.card, Roll)]
    victims = [resolvers.for_roll(lookup.table, card).victim for card in cards]
    losing = next((one for one in victims if one and one.role in ("companion", "vehicle")), None)
    return losing if losing and as_ is None else acts(lookup, as_, other_than=opponent, answering=True)


def to_show(lookup: Lookup, name: str | None, *, retired: bool = False) -> Character:
    """Return the character to show: the named one, or else the user's own."""
    if name is not None:
        return lookup.character(name, retired=retired)
    if mine := _nearest_first(lookup.table):
        return mine[0]
    if lookup.table.is_gm:
        raise Explained("Name a character: you have none of your own here.")
    raise _no_character(lookup.table)


def to_edit(lookup: Lookup, name: str | None) -> Character:
    """Return a character whose sheet the user may change: by default their active one.

    The user is asked if that one is only lent to them, or if another of theirs is in this thread's scene.
    """
    table, name = lookup.table, lookup.picked if name is None else name
    theirs = people.own(table)
    owned = [one for one in theirs if one.player == table.user]
    if name is None and owned:
        active, nearest = theirs[0], _nearest_first(table)[0]
        if active.player != table.user:
            why = f"Your active character, {active.name}, is only lent to you."
        elif nearest is not active:
            why = f"{active.name} is your active character, but {nearest.name} is the one in this scene."
        else:
            return active
        raise Unclear(f"{why} Pick the character that you mean.", names=[one.name for one in owned])
    return people.require_owner(table, to_show(lookup, name))


def _no_character(table: Table) -> Explained:
    """Build the refusal for a user who has no character, with advice on what to do next."""
    if not table.campaign.gm:
        return Explained("A skill needs a sheet, and there is no campaign here. Roll its rank instead, like /roll +3.")
    advice = "Make one with /character create."
    if drafting.mine(table):
        advice = "Your draft is not sent yet: /character create opens it."
    for request in (one for one in table.docs.every(ApprovalRequest) if one.player == table.user):
        advice = f"{request.sheet.name} is waiting for the GM's approval."
    return Explained(f"You have no character in play here. {advice}")
