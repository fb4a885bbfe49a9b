"""What a button carries: an action of the rules, or a tap.

A tap asks for a view or a form, or for an action that depends on who presses or on what they type.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal, dataclass_transform

from sidespeak_rules.characters import advancement, approval, drafting
from sidespeak_rules.engine.action import Action
from sidespeak_rules.extras import chase_hits, chases, magic
from sidespeak_rules.fate3 import assessing, blocking, maneuvers, spin
from sidespeak_rules.moves import (
    adjusting,
    answering,
    calls,
    campaigns,
    conceding,
    conflicts,
    defending,
    harm,
    invoking,
    movement,
    notes,
    npcs,
    prepared_scenes,
    scenes,
    stunts,
    timed_tasks,
)
from sidespeak_rules.state.campaign import CAMPAIGN, MAIN_SCENE
from sidespeak_rules.state.character import ConflictKind
from sidespeak_rules.state.scene import Scene


@dataclass_transform(frozen_default=True)
class Tap:
    """A press that is not an action of the rules.

    Each subclass becomes a frozen dataclass, and has a handler in `handlers.tap_handlers`. Its name and the order of
    its fields are written in the ids of buttons that are already posted, so they must not change.
    """

    writes: ClassVar[bool] = False  # it may change the game
    fresh: ClassVar[bool] = False  # it is refused if its subject has changed since it was drawn

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Press = Action | Tap


class OpenStatus(Tap):
    pass


class OpenBoard(Tap):
    scene: int = MAIN_SCENE


class OpenVehicles(Tap):
    scene: int = MAIN_SCENE


class OpenCard(Tap):
    card: int


class OpenHelp(Tap):
    topic: str


class OpenLog(Tap):
    before: int
    session: int | None
    character: int | None


class OpenSheet(Tap):
    character: int


class ShareSheet(Tap):
    character: int


class OpenLedger(Tap):
    """Show the Advances that a character has been awarded and has spent."""

    character: int


class OpenPicker(Tap):
    """Show the aspects that can be invoked on a roll."""

    card: int
    defending: bool | None = None  # by default the side of whoever presses


class OpenMore(Tap):
    """Show what a card's More button offers."""

    card: int


class OpenFindings(Tap):
    """Show the hidden aspects that an assessment or a guess could uncover."""

    card: int


class OpenAdjustment(Tap):
    """Open the GM's form for changing a roll's skills and numbers."""

    card: int


class SaveAdjustment(Tap):
    writes = fresh = True
    card: int


class OnMyTurn(Tap):
    """End or hold the user's turn, or go on full defence.

    It carries the turn that it was drawn in, and not the scene's stamp. With the stamp, every secret change to the
    scene would make the board be redrawn.
    """

    writes = True
    what: Literal["end", "hold", "guard"]
    turn: str
    scene: int = MAIN_SCENE

    @classmethod
    def at(cls, scene: Scene, what: Literal["end", "hold", "guard"]) -> "OnMyTurn":
        fight = scene.conflict
        turn = f"{fight.exchange}.{len(fight.acted)}.{len(fight.holding)}.{fight.up}" if fight else ""
        return cls(what, turn, scene.id)


Deed = Literal[
    "attack", "command", "maneuver", "disarm", "clear", "block", "help", "hinder", "prepare", "guard", "hold", "end"
]
Page = Literal["", "maneuver", "move", "block", "cast"]


class Act(Tap):
    """Take one of the actions on a turn's panel.

    Names are carried as numeric keys, so that even the longest fits in a button's id.
    """

    writes = True
    what: Deed
    actor: int
    moment: int
    target: int = 0
    using: int = 0  # a skill, or a weapon
    choice: int = 0  # which of the suggested wordings


class OpenActions(Tap):
    """Show a page of the actions that a character can take."""

    scene: int = MAIN_SCENE
    actor: int = 0  # by default, the character of whoever presses
    page: Page = ""
    target: int = 0
    using: int = 0
    held: bool = False  # with no actor: the presser's character who is holding their turn


class OnConflict(Tap):
    """Start a conflict of the kind in `start`, or else end the conflict if it is still in `exchange`."""

    writes = True
    scene: int
    start: ConflictKind | None = None
    exchange: int = 0


class RollSkill(Tap):
    writes = True
    character: int
    skill: int


class OnVehicle(Tap):
    """Board, steer, leave or repair a vehicle."""

    writes = True
    vehicle: int
    what: Literal["board", "helm", "leave", "repair"]


class OpenRun(Tap):
    """Show the choices for the next run in a chase."""

    scene: int = MAIN_SCENE
    helper: int | None = None
    skill: int | None = None  # the helper's, by its key


class InvokeOnCall(Tap):
    """Show what the user can invoke on their own roll in a call for rolls."""

    card: int
    more: bool = False  # for stunts instead


class OpenResults(Tap):
    """Show the results of a call for rolls."""

    card: int


class ListScenes(Tap):
    page: int = 0
    search: str = ""


class ReadPlan(Tap):
    """Show a prepared scene to the GM."""

    plan: int


class OpenPlan(Tap):
    """Start a prepared scene."""

    writes = True
    plan: int


class EndFromList(Tap):
    """End a scene from the GM's list of scenes."""

    writes = fresh = True
    scene: int


class ListNpcs(Tap):
    page: int = 0
    search: str = ""


class FromNpcList(Tap):
    """Bring on, take off stage or remove an NPC, and show the GM's list again at the same page."""

    writes = True
    character: int
    what: Literal["enter", "leave", "remove"]
    page: int
    search: str


class PasteNpc(Tap):
    writes = True
    offstage: bool
    hidden: bool


class SaveBackground(Tap):
    writes = True
    character: int


class SaveDesign(Tap):
    """Submit the form that designs an invention."""

    writes = True
    character: int


class ListNotes(Tap):
    page: int
    search: str


class OpenNote(Tap):
    note: int


class OpenNoteForm(Tap):
    note: int


class SaveNote(Tap):
    writes = True
    note: int = 0  # 0 for a new note
    secret: bool | None = None


class OpenStunts(Tap):
    """Show the stunts that can be used now without a roll."""

    scene: int = MAIN_SCENE


class ListStunts(Tap):
    """Show a page of the stunt library."""

    page: int = 0
    skill: int = 0  # its key
    search: str = ""
    draft: int = 0  # the draft that the library was opened from


class TakeStunt(Tap):
    """Add a stunt from the library to a sheet or a draft."""

    writes = True
    stunt: int
    draft: int = 0


class ReadRequest(Tap):
    """Show a sheet that waits for the GM's approval."""

    card: int


class OpenAdvances(Tap):
    """Show what a character can buy with their Advances."""

    character: int | None = None


class OpenEditor(Tap):
    writes = True
    character: int | None = None


class CreateCharacter(Tap):
    pass


class OpenFirstPart(Tap):
    """Open the character builder's first form, before there is a draft."""

    player: int


class SaveFirstPart(Tap):
    writes = True
    player: int


class ListDrafts(Tap):
    pass


class OpenDraft(Tap):
    draft: int


class OpenPart(Tap):
    """Open the character builder's form for one part of a draft."""

    draft: int
    part: str


class SavePart(Tap):
    writes = True
    draft: int
    part: str


class UseSpread(Tap):
    """Fill in a draft's skills from a ready-made spread."""

    writes = fresh = True
    draft: int
    name: str


class FinishDraft(Tap):
    writes = fresh = True
    draft: int
    exception: bool = False


class AskToDiscard(Tap):
    draft: int


class TurnPage(Tap):
    """Show another page of a long menu, on a private panel that this process remembers."""

    panel: int
    menu: int
    page: int = 0


class FinishTicking(Tap):
    """Submit a menu with only the items that were ticked on its other pages.

    It needs an item of its own, because Discord does not submit a menu that is unchanged.
    """


class Answer(Tap):
    """The answer to a question that this process asked a moment ago."""

    question: int
    picked: int = 0


def subject(press: Press) -> int:
    """Return the id of the document that a press is about, or 0."""
    match press:
        case spin.UseSpin(miss=miss, on=on):
            return on or miss
        case blocking.Counterattack(miss=miss):
            return miss
        case OnMyTurn(scene=scene) | EndFromList(scene=scene) | scenes.EndScene(scene=int(scene)):
            return scene
        case campaigns.StartSession():
            return CAMPAIGN
        case (
            npcs.RemoveNpc(npc=character)
            | advancement.RaiseSkill(character=character)
            | movement.Move(actor=character)
            | SaveBackground(character=character)
        ):
            return character
    return getattr(press, "card", None) or getattr(press, "draft", None) or getattr(press, "note", 0)


def must_be_fresh(press: Press) -> bool:
    """Say whether a press is refused once its subject has changed.

    Spin and counterattacks that a card has earned stay valid when the card changes, and so do a call's buttons.
    """
    if isinstance(press, Tap):
        return press.fresh
    return not isinstance(press, spin.UseSpin | blocking.Counterattack | calls.AnswerCall | calls.CloseCall)


# A button may carry only these actions, whatever is sent to the bot as a press.
_ACTIONS: tuple[type[Action], ...] = (
    *(answering.Accept, answering.Refuse, answering.TakeBack, harm.Absorb, harm.Fall, harm.Shield),
    *(invoking.Invoke, defending.Defend, stunts.Press, spin.UseSpin, blocking.Counterattack, blocking.GetPast),
    *(maneuvers.Avoid, assessing.Uncover, magic.SetDuration, conceding.Concede, adjusting.Adjust),
    *(movement.Move, conflicts.EndExchange, scenes.EndScene, npcs.RemoveNpc, campaigns.StartSession),
    *(approval.Approve, approval.SendBack, advancement.RaiseSkill, advancement.BuyAspect),
    *(drafting.Amend, drafting.DiscardDraft, calls.AnswerCall, calls.CloseCall),
    *(
        timed_tasks.TakeLonger,
        stunts.UseStunts,
        scenes.Enter,
        prepared_scenes.RemovePlan,
        notes.RevealNote,
        notes.RemoveNote,
    ),
    *(chases.Run, chase_hits.CutOff),
)
KINDS: dict[str, type[Press]] = {kind.__name__: kind for kind in _ACTIONS}
KINDS |= {kind.__name__: kind for kind in Tap.__subclasses__()}
