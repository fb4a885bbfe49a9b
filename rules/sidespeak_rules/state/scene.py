"""A scene, and the conflict in it."""

from dataclasses import dataclass, field

from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.state.aspects import Aspects, Spell
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import BACKDROP, MAIN_SCENE
from sidespeak_rules.state.character import Character, ConflictKind
from sidespeak_rules.state.roll import StandingBlock
from sidespeak_rules.state.roll_data import Alarm

UNKNOWN_HAZARD = "Unknown Hazard"


@dataclass
class EndedExchange:
    """What the end of an exchange swept away, for a settlement in it that is taken back."""

    up: int | None
    acted: list[int]
    holding: list[int]
    surprised: list[int]
    treated: list[int]
    resting: list[int]
    owed: list[int]
    moved: dict[int, int]
    blocks: list[StandingBlock]
    full_defence: list[int]
    stepped: list[int] = field(default_factory=list)


@dataclass
class Conflict:
    kind: ConflictKind
    order: list[int] = field(default_factory=list)
    exchange: int = 1
    up: int | None = None  # whose turn was last announced
    acted: list[int] = field(default_factory=list)
    holding: list[int] = field(default_factory=list)
    surprised: list[int] = field(default_factory=list)
    treated: list[int] = field(default_factory=list)  # given first aid in this exchange
    resting: list[int] = field(default_factory=list)  # first aid takes their action in the next
    owed: list[int] = field(default_factory=list)  # one entry for each paid tag on its way to them
    moved: dict[int, int] = field(default_factory=dict)  # the penalty that waits for their main roll
    borders: dict[int, list[int]] = field(default_factory=dict)  # those that are part of it
    stepped: list[int] = field(default_factory=list)  # who has changed zone in this exchange
    stepped_late: list[int] = field(default_factory=list)  # after their turn, so it costs their roll in the next
    ahead: list[int] = field(default_factory=list)  # whoever was up, and those who have cut in after them
    quickened: dict[int, list[str]] = field(default_factory=dict)  # the stunts that each has pressed for initiative
    last: EndedExchange | None = None


@dataclass
class Spin:
    holder: int
    earned_on: int
    next_action: int | None = None
    value: int = 0  # set when it is promised before the next action is rolled
    whose: int | None = None


@dataclass
class Opening:
    """A counterattack that a blocker has earned."""

    blocker: int
    enemy: int
    earned_on: int
    cost: int
    skill: str | None = None  # the block's


@dataclass(kw_only=True)
class Hazard:
    """It strikes whoever is named, in one of its zones, or with `everyone` in the scene."""

    name: str
    size: int  # its stress, or its rating
    rolled: bool
    track: str
    defence: str | None = None
    victims: list[int] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    everyone: bool = False
    exchange: int = 0  # of the conflict, in which it last struck
    run: int = 0  # and of the chase
    cards: list[int] = field(default_factory=list)
    shaken_off: dict[int, int] = field(default_factory=dict)  # by victim, the card on which their defence had spin
    met_in: int | None = None  # the secret scene that it has followed a victim out of, where alone its name is known
    is_public: bool = False  # it has followed a victim out of a scene that everyone could see

    def name_for(self, viewer: Viewer) -> str:
        return self.name if self.met_in is None or viewer.knows([self.met_in]) else UNKNOWN_HAZARD

    @property
    def is_live(self) -> bool:
        return bool(self.everyone or self.zones or set(self.victims) - set(self.shaken_off))


@dataclass(kw_only=True)
class Chase:
    fleeing: int
    pursuing: int
    since: int  # the journal entry that began it or last ran it, which stales older buttons
    runs: int = 0
    card: int | None = None  # of the last run
    helper: int | None = None  # on the last run
    called: int | None = None  # who has been told to make the next
    over: bool = False  # it is kept in case the hit that ended it is taken back


@dataclass
class Scene:
    """The channel's, which is always there, or a thread's, which has the thread's id."""

    id: int = MAIN_SCENE
    name: str = ""
    aspects: Aspects = field(default_factory=Aspects)
    spells: list[Spell] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    positions: dict[int, str] = field(default_factory=dict)
    blocks: list[StandingBlock] = field(default_factory=list)
    full_defence: list[int] = field(default_factory=list)
    counterattacks: list[Opening] = field(default_factory=list)
    alarms: list[Alarm] = field(default_factory=list)
    spins: list[Spin] = field(default_factory=list)  # an action can earn one while another waits on it
    conflict: Conflict | None = None
    chase: Chase | None = None
    hazards: list[Hazard] = field(default_factory=list)  # those that repeat
    left: list[int] = field(default_factory=list)  # who went while it was under way
    shoppers: list[int] = field(default_factory=list)  # who have made their one roll to buy
    secret: bool = False  # its thread is private

    @property
    def is_up(self) -> bool:
        """Say whether it is under way, and so has a board. The channel's is not, between scenes."""
        return bool(self.name or self.conflict or self.running)

    @property
    def keeps_time(self) -> bool:
        """Say whether it holds anything that can fall due."""
        return bool(self.hazards or self.chase)

    @property
    def running(self) -> Chase | None:
        return self.chase if self.chase and not self.chase.over else None

    @property
    def venue(self) -> int | None:
        return self.id if self.secret else None

    @property
    def room(self) -> Viewer:
        """Whom its board is written for."""
        return Viewer.in_thread(self.venue)

    def zone_of(self, character: int) -> str | None:
        """Everyone starts in the first zone."""
        return self.positions.get(character, self.zones[0].name) if self.zones else None


@dataclass
class Backdrop:
    """The aspects that outlast a scene and are on nobody. They are in reach everywhere."""

    id: int = BACKDROP
    aspects: Aspects = field(default_factory=Aspects)


Bearer = Character | Scene | Backdrop
