"""The page on which a spell is chosen. It opens on the likeliest targets and skills."""

from dataclasses import replace

from sidespeak.english import possessive, quote
from sidespeak.features.conflicts import button_registry
from sidespeak.features.conflicts.acting import Acting, target_menu
from sidespeak.features.conflicts.tapped_actions import OWN_WORDS, AskedWords, chosen_skill, on_act
from sidespeak.features.conflicts.taps import Act, OpenActions
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Tone
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import weapon_choice
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import magic
from sidespeak_rules.extras.magic import Cast, Prepare
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import key


def _likeliest_skill(acting: Acting, target: Character) -> str:
    """Return the skill that a spell would most likely be meant for, as far as the caster knows."""
    table = acting.table
    is_known = table.is_gm or not target.secret_sheet
    sheet = target.as_seen_by(acting.viewer).sheet if is_known else Sheet("", skills=target.shown.skills)
    usual = table.rules.attacks_on(weapon_choice.track_at_stake(table)) or list(table.rules.skills)
    return max(usual, key=sheet.rank)


def _spell_button(acting: Acting, target: Character, skill: str, *, hinder: bool) -> Button:
    """Make the button that casts a spell to help or hinder a target's skill, with its odds."""
    tap = acting.tap("hinder" if hinder else "help", target.id, key(skill))
    label = f"{tap.what.title()} {possessive(acting.name(target))} {skill} {acting.odds(tap)}"
    return Button(label.strip(), tap, "main" if hinder == (target.side != acting.actor.side) else "plain")


@button_registry.page(Cast, "cast", place=40, likely="always")
def _cast_page(acting: Acting, tap: OpenActions) -> Panel:
    """Show the page on which a magus chooses a spell's target and skill, or prepares a piece."""
    table, actor = acting.table, acting.actor
    foes, allies = ([one for one in some if one.kind.acts] for some in (acting.foes, acting.allies))
    menus = [target_menu(replace(tap, using=0), [actor, *foes, *allies])]
    if tap.target > 0:
        target = people.known(table, tap.target)
        skill = chosen_skill(table, tap) if tap.using else _likeliest_skill(acting, target)
        buttons = [_spell_button(acting, target, skill, hinder=hinder) for hinder in (False, True)]
        skills = [MenuItem(each, replace(tap, using=key(each))) for each in table.rules.skills]
        menus.append(Menu(f"On another {terms_for(acting.table.rules).skill}…", skills))
    else:
        buttons = [_spell_button(acting, one, _likeliest_skill(acting, one), hinder=True) for one in foes[:2]]
        buttons += [
            _spell_button(acting, one, _likeliest_skill(acting, one), hinder=False) for one in allies[:3] or [actor]
        ]
    buttons.append(Button("Cast on a place…", acting.tap("help", choice=OWN_WORDS)))
    if not magic.has_means_to_cast(actor):
        buttons, menus = [], []
    if magic.can_prepare_for_free(table, actor):
        buttons.append(Button("Prepare a piece…", acting.tap("prepare", choice=OWN_WORDS)))
    price = (
        "Unprepared, for a fate point"
        if actor.sheet.somatic
        else "You need a prepared piece. You can make one outside a conflict"
    )
    return Panel(
        "Cast a spell",
        tone=Tone.MAGIC,
        subtitle=f"Uses {quote(actor.pieces[0])}" if actor.pieces else price,
        choices=buttons,
        menus=menus,
    )


@on_act(
    Cast,
    "help",
    "hinder",
    asked=AskedWords("A spell on a place", "The place, and what the spell does there", "Fog over the quay"),
)
def _cast(table: Table, tap: Act, words: str) -> Action:
    """Turn a press into a spell on a character's skill, or on the place that was typed."""
    if tap.target:
        return Cast(tap.actor, tap.target, chosen_skill(table, tap), hinder=tap.what == "hinder")
    return Cast(tap.actor, place=words, hinder=tap.what == "hinder")


@on_act(Prepare, "prepare", asked=AskedWords("Prepare a spell", "The piece that you make", "A charcoal gull"))
def _prepare(_table: Table, tap: Act, words: str) -> Action:
    return Prepare(tap.actor, words)
