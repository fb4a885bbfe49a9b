"""Finding characters, and who plays them."""

from operator import attrgetter

from sidespeak_rules import limits
from sidespeak_rules.audience import Viewer
from sidespeak_rules.character import Character, Role
from sidespeak_rules.documents import Listing
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.journal import Tally
from sidespeak_rules.names import among, match
from sidespeak_rules.text import fold, quote, room_for, split

_NAME = attrgetter("name")
_ROLES = {"player": "a player character", "npc": "an NPC", "minions": "a group of minions", "companion": "a companion"}


def listed(game: Game, *, retired: bool = False) -> list[Listing]:
    """Return the characters that the user may know of. To a player, hidden and absent are the same."""
    roster = [one for one in game.docs.roster() if retired or one.role != "retired"]
    if game.is_gm:
        return roster
    viewer = game.viewer
    return [one for one in roster if not one.hidden or _seen(game, one, viewer)]


def _seen(game: Game, listing: Listing, viewer: Viewer) -> bool:
    character = game.docs.peek(listing.id)
    return isinstance(character, Character) and character.seen_by(viewer)


def find(game: Game, name: str, *roles: Role, retired: bool = False) -> Character:
    known = listed(game, retired=retired)
    hint = "" if known else "There are no characters yet: start with /character create or /npc add."
    if not among(name, map(_NAME, known)):
        _require_not_gone(game, name)
    listing = match(name, known, "character", _NAME, hint=hint)
    found = game.character(listing.id)
    game.names_a_secret |= not found.seen_by(game.room)
    game.named.update(found.players)
    if roles and found.role not in roles:
        raise Refused(f"{found.name} is not {' or '.join(_ROLES[role] for role in roles if role in _ROLES)}.")
    return found


def _require_not_gone(game: Game, name: str) -> None:
    """The whole name of someone who has gone must not be taken for the start of someone else's."""
    if retired := next((one for one in listed(game, retired=True) if fold(one.name) == fold(name)), None):
        raise Refused(f"{retired.name} has retired. The GM can bring them back with /character set player.")
    if among(name, game.memory.departed):
        raise Refused(
            f"{quote(name)} has left the campaign, or has a new name. For anyone else, type more of their name."
        )


def find_several(game: Game, names: str) -> list[Character]:
    whole = among(names, (one.name for one in listed(game)))
    typed = [names] if whole else split(names, ";" if ";" in names else ",") or [names]
    return list({one.id: one for one in (find(game, name) for name in typed)}.values())


def named(game: Game, name: str) -> Character | None:
    """Return the character of exactly this name that the user may know of."""
    return next((game.character(one.id) for one in listed(game, retired=True) if fold(one.name) == fold(name)), None)


def require_free_name(game: Game, name: str, *, but: int | None = None) -> None:
    if (other := named(game, name)) and other.id != but:
        raise Refused(f"There is already a character called {quote(other.name)}. Choose another name.")


def plays(game: Game, character: Character | Listing) -> bool:
    """Say whether this is the user's own character; an NPC is the GM's own."""
    return game.is_gm if character.player is None else game.user in (character.player, character.stand_in)


def controls(game: Game, character: Character) -> bool:
    return game.is_gm or plays(game, character)


def require_control(game: Game, character: Character) -> Character:
    if not controls(game, character):
        owner = "the GM's" if character.player is None else "another player's"
        raise Refused(f"{character} is {owner} character. You can act only as your own, or one lent to you.")
    return character


def require_owner(game: Game, character: Character) -> Character:
    if not game.is_gm and require_control(game, character).player != game.user:
        raise Refused(f"{character} is not yours, only lent to you. That is for their own player, or the GM.")
    return character


def answerer(game: Game, character: Character) -> int:
    return character.stand_in or character.player or game.campaign.gm


def own(game: Game) -> list[Character]:
    """Return the user's player characters, the active one first."""
    mine = [game.character(one.id) for one in game.docs.roster() if one.role == "player" and plays(game, one)]
    return sorted(mine, key=lambda one: (-one.chosen.get(game.user, 0), one.player != game.user, one.id))


def party(game: Game) -> list[Character]:
    return [game.character(one.id) for one in game.docs.roster() if one.role == "player"]


def followers(game: Game, leader: Character, role: Role) -> list[Character]:
    return [one for one in map(game.character, leader.followers) if one.role == role]


def attached(game: Game, leader: Character, role: Role) -> Character | None:
    return next((one for one in followers(game, leader, role) if one.attached and not one.out), None)


def led_by(game: Game, follower: Character) -> Character | None:
    """Return the leader who acts for an attached follower. One who is out leads nobody."""
    leader = game.docs.peek(follower.leader) if follower.attached and follower.leader else None
    return leader if isinstance(leader, Character) and not leader.out else None


def zone(game: Game, character: Character) -> str | None:
    """An attached follower is where its leader is, unless it has gone on from a leader who is out."""
    scene = game.scene
    if character.attached and character.leader and (led_by(game, character) or character.id not in scene.positions):
        return scene.zone_of(character.leader)
    return scene.zone_of(character.id)


def put_in(game: Game, character: Character, where: str | None) -> None:
    if where is not None:
        game.scene.positions[character.id] = where
    for follower in map(game.character, character.followers):
        if follower.attached and not character.out:
            game.scene.positions.pop(follower.id, None)


def attach(game: Game, follower: Character, leader: Character) -> None:
    """Attach a follower, in place of any other of its kind."""
    for other in followers(game, leader, follower.role):
        detach(game, other)
    follow(game, follower, leader)
    follower.attached = True
    game.scene.positions.pop(follower.id, None)


def detach(game: Game, follower: Character) -> None:
    """Let a follower go its own way, from where it stands."""
    if follower.attached:
        put_in(game, follower, zone(game, follower))
        follower.attached = False


def follow(game: Game, follower: Character, leader: Character | None) -> None:
    if follower.leader is not None:
        game.character(follower.leader).followers.remove(follower.id)
    follower.leader = leader.id if leader else None
    if leader:
        leader.followers.append(follower.id)
        share_with_followers(game, leader)


def share_with_followers(game: Game, leader: Character) -> None:
    for follower in map(game.character, leader.followers):
        follower.side = leader.side
        if follower.role == "companion":
            follower.player, follower.stand_in = leader.player, leader.stand_in
        if follower.role == "companion" and leader.hidden:
            follower.hidden, follower.known_to = True, list(leader.known_to)


def reveal(game: Game, character: Character) -> list[Character]:
    """Show someone to this action's audience, with those who go about with them. Return who was shown."""
    company = [one for one in map(game.character, character.followers) if one.attached or one.role == "companion"]
    shown = [one for one in (character, *company) if not one.seen_by(game.room)]
    for one in shown:
        one.hidden = game.audience is not None
        one.known_to = [] if game.audience is None else sorted({*one.known_to, *game.audience})
    return shown


def enrol(game: Game, character: Character) -> Character:
    """Bring a new character into the campaign. One added in a private thread is hidden from everyone else."""
    room_for(len(game.docs.roster()), "characters in a campaign", limits.CHARACTERS)
    require_free_name(game, character.name)
    if character.role == "player":
        game.in_the_open("A player character's sheet")
    if game.audience is not None and not character.hidden:
        character.hidden, character.known_to = True, game.audience
    character.id = game.new_id()
    game.events += [
        Tally("fate points", character.id, character.fate_points, opening=True),
        Tally("advances", character.id, character.advances, opening=True),
    ]
    return game.docs.add(character)


def ready(character: Character) -> Character:
    if character.out:
        raise Refused(f"{character.name} is taken out until the scene ends. The GM can undo that with /character set.")
    return character
