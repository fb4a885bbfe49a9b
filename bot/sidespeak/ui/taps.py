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
    """Each subclass is a frozen dataclass, and has a handler in `commands.tapping`."""

    writes: ClassVar[bool] = False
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
    character: int


class OpenPicker(Tap):
    card: int
    defending: bool | None = None  # by default the side of whoever presses


class OpenMore(Tap):
    card: int


class OpenFindings(Tap):
    card: int


class OpenAdjustment(Tap):
    card: int


class SaveAdjustment(Tap):
    writes = fresh = True
    card: int


class OnMyTurn(Tap):
    """It carries the turn that it was drawn in. The scene's stamp would have the board redrawn for every secret."""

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
    """One of a turn's actions. Names are carried as keys, so that the longest still fits."""

    writes = True
    what: Deed
    actor: int
    moment: int
    target: int = 0
    using: int = 0  # a skill, or a weapon
    choice: int = 0  # of words


class OpenActions(Tap):
    scene: int = MAIN_SCENE
    actor: int = 0  # by default, of whoever presses
    page: Page = ""
    target: int = 0
    using: int = 0
    held: bool = False  # of whoever presses, it means someone who is holding their turn


class OnConflict(Tap):
    """Start one of a kind where it is pressed, or end the one that is in this exchange."""

    writes = True
    scene: int
    start: ConflictKind | None = None
    exchange: int = 0


class RollSkill(Tap):
    writes = True
    character: int
    skill: int


class OnVehicle(Tap):
    writes = True
    vehicle: int
    what: Literal["board", "helm", "leave", "repair"]


class OpenRun(Tap):
    scene: int = MAIN_SCENE
    helper: int | None = None
    skill: int | None = None  # the helper's, by its key


class InvokeOnCall(Tap):
    card: int
    more: bool = False  # for stunts instead


class OpenResults(Tap):
    card: int


class ListScenes(Tap):
    page: int = 0
    search: str = ""


class ReadPlan(Tap):
    plan: int


class OpenPlan(Tap):
    writes = True
    plan: int


class EndFromList(Tap):
    writes = fresh = True
    scene: int


class ListNpcs(Tap):
    page: int = 0
    search: str = ""


class FromNpcList(Tap):
    """It leaves the list open at the same page."""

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
    note: int = 0  # for a new one
    secret: bool | None = None


class OpenStunts(Tap):
    scene: int = MAIN_SCENE


class ListStunts(Tap):
    page: int = 0
    skill: int = 0  # its key
    search: str = ""
    draft: int = 0  # that it was opened from


class TakeStunt(Tap):
    writes = True
    stunt: int
    draft: int = 0


class ReadRequest(Tap):
    card: int


class OpenAdvances(Tap):
    character: int | None = None


class OpenEditor(Tap):
    writes = True
    character: int | None = None


class CreateCharacter(Tap):
    pass


class OpenFirstPart(Tap):
    player: int


class SaveFirstPart(Tap):
    writes = True
    player: int


class ListDrafts(Tap):
    pass


class OpenDraft(Tap):
    draft: int


class OpenPart(Tap):
    draft: int
    part: str


class SavePart(Tap):
    writes = True
    draft: int
    part: str


class UseSpread(Tap):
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
    """Another page of a long menu, on a private panel that this process remembers."""

    panel: int
    menu: int
    page: int = 0


class FinishTicking(Tap):
    """The line that sends a menu with only the ticks from its other pages. Discord sends no menu that is unchanged."""


class Answer(Tap):
    """The answer to a question that this process asked a moment ago."""

    question: int
    picked: int = 0


def subject(press: Press) -> int:
    """Return the document that a press is about, or 0."""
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
    """Say whether a press is refused once its subject has changed. What a card has earned outlasts changes to it."""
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
