"""What a button carries: an action of the rules, or a tap.

A tap asks for a view or a form, or for an action that depends on who presses or on what they type.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, dataclass_transform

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


class PressKind(NamedTuple):
    """One class of press that a button may carry."""

    cls: type["Press"]
    subject: Callable[[Any], int]  # gives the id of the document that a press is about, or 0
    fresh: bool  # a press is refused if its subject has changed since it was drawn


# A button's id decodes only to one of these, whatever is sent to the bot as a press.
KINDS: dict[str, PressKind] = {}


def _usual_subject(press: "Press") -> int:
    return getattr(press, "card", None) or getattr(press, "draft", None) or getattr(press, "note", 0)


def allow(*classes: type["Press"], subject: Callable[[Any], int] = _usual_subject, fresh: bool = True) -> None:
    """Let buttons carry some actions. By default, an action's subject is its field `card`, `draft` or `note`."""
    for cls in classes:
        if cls.__name__ in KINDS:
            raise TypeError(f"Buttons already carry a {cls.__name__}, and an id could not tell the two apart.")
        KINDS[cls.__name__] = PressKind(cls, subject, fresh)


@dataclass_transform(frozen_default=True)
class Tap:
    """A press that is not an action of the rules.

    Each subclass becomes a frozen dataclass that buttons may carry, and takes the keywords of `allow`. Its name and the
    order of its fields are written in the ids of buttons that are already posted, so they must not change.
    """

    writes: ClassVar[bool] = False  # it may change the game

    def __init_subclass__(cls, *, subject: Callable[[Any], int] = _usual_subject, fresh: bool = False) -> None:
        allow(dataclass(frozen=True)(cls), subject=subject, fresh=fresh)


Press = Action | Tap


def kind_of(press: Press) -> PressKind:
    """Return how buttons carry a press."""
    if not (kind := KINDS.get(type(press).__name__)):
        raise LookupError(f"For a button to carry {type(press).__name__}, `allow` it in its feature's taps.py.")
    return kind


def subject(press: Press) -> int:
    """Return the id of the document that a press is about, or 0."""
    return kind_of(press).subject(press)


def must_be_fresh(press: Press) -> bool:
    """Say whether a press is refused once its subject has changed."""
    return kind_of(press).fresh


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


class SaveAdjustment(Tap, fresh=True):
    writes = True
    card: int


class OnMyTurn(Tap, subject=lambda tap: tap.scene):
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


class EndFromList(Tap, subject=lambda tap: tap.scene, fresh=True):
    """End a scene from the GM's list of scenes."""

    writes = True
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


class SaveBackground(Tap, subject=lambda tap: tap.character):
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


class UseSpread(Tap, fresh=True):
    """Fill in a draft's skills from a ready-made spread."""

    writes = True
    draft: int
    name: str


class FinishDraft(Tap, fresh=True):
    writes = True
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


allow(answering.Accept, answering.Refuse, answering.TakeBack, harm.Absorb, harm.Fall, harm.Shield, invoking.Invoke)
allow(defending.Defend, blocking.GetPast, maneuvers.Avoid, assessing.Uncover, magic.SetDuration)
allow(conceding.Concede, adjusting.Adjust, timed_tasks.TakeLonger)
# Spin and counterattacks that a card has earned stay valid when the card changes.
allow(spin.UseSpin, subject=lambda action: action.on or action.miss, fresh=False)
allow(blocking.Counterattack, subject=lambda action: action.miss, fresh=False)
allow(stunts.Press, stunts.UseStunts)
allow(movement.Move, subject=lambda action: action.actor)
allow(conflicts.EndExchange)
allow(scenes.EndScene, subject=lambda action: action.scene or 0)
allow(scenes.Enter, prepared_scenes.RemovePlan)
allow(npcs.RemoveNpc, subject=lambda action: action.npc)
allow(campaigns.StartSession, subject=lambda _action: CAMPAIGN)
allow(approval.Approve, approval.SendBack, drafting.Amend, drafting.DiscardDraft)
allow(advancement.RaiseSkill, subject=lambda action: action.character)
allow(advancement.BuyAspect)
# One person's answer changes the card, and must not make the others' buttons stale.
allow(calls.AnswerCall, calls.CloseCall, fresh=False)
allow(notes.RevealNote, notes.RemoveNote)
allow(chases.Run, chase_hits.CutOff)
