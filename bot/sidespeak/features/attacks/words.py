"""The words for attacks, hits, consequences, defence, blocks, spin and disarming."""

from sidespeak.english import count, dotted, possessive, quote, series, with_article
from sidespeak.features.shared.headlines import hits, margin, roll_headline, roll_title, who_blocks
from sidespeak.features.shared.strategies import words_for
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.fate3 import blocking, disarming, spin
from sidespeak_rules.fate3.blocking import BlockResolver
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking, defending, full_defence, harm
from sidespeak_rules.moves.attacking import AttackResolver
from sidespeak_rules.moves.hits import consequence_slots, consequences_without_a_hit, stress_strategies
from sidespeak_rules.moves.hits.hit_arithmetic import Losses
from sidespeak_rules.state.character import Consequence
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import AttackData, BlockData


def losses(lost: Losses) -> str:
    """Say how many minions a hit took out, how many still stand, and any overflow."""
    hurt = ", one of them hurt" if lost.one_hurt else ""
    spare = f"; {lost.overflow} overflow for a supplemental action" if lost.overflow else ""
    return f"{lost.spill.felled} down, {lost.left or 'none'} standing{hurt}{spare}"


def consequence_text(consequence: Consequence) -> str:
    return f"{quote(consequence.name)} ({consequence.severity})"


def _landed(hit: harm.HitLanded, voice: Voice) -> str:
    """Say what a settled hit or fall did to its target."""
    if hit.fall:
        suffered = "is taken out" if hit.taken_out else f"takes {series(map(consequence_text, hit.consequences))}"
        return f"{voice.name(hit.struck)} falls, and {suffered}"
    results = [losses(hit.losses)] if hit.losses else []
    box = hit.box and words_for(voice.table.system).stress.boxes([hit.box])
    if hit.shield:
        results.append(f"{voice.name(hit.shield)} takes it {f'on {box}' if box else 'and is taken out'}")
    elif hit.taken_out:
        results.append(f"{voice.name(hit.struck)} is taken out")
    elif hit.reached:
        results += [*map(consequence_text, hit.consequences), f"{hit.track} {box}" if box else "no stress"]
    before = f"{_landed(hit.after, voice)}. " if hit.after else ""
    return f"{before}{hits(voice, hit.by, hit.struck, hit.stress)}: {', '.join(results)}"


def _took_consequences(fact: consequences_without_a_hit.TookConsequences, voice: Voice) -> str:
    why = (
        "It absorbs nothing, and the hit is still open" if fact.hit_is_open else "No hit is open, so it absorbs nothing"
    )
    return f"{voice.name(fact.character)} takes {series(map(consequence_text, fact.consequences))}. {why}"


def _no_empty_slot(refused: consequence_slots.NoEmptySlot, voice: Voice) -> str:
    empty = series(dict.fromkeys(slot.severity for slot in voice.table.rules.empty_slots(refused.character)))
    return f"{refused.character.name} has no empty {refused.severity} slot. Empty: {empty or 'none'}."


def _gains_nothing(refused: stress_strategies.GainsNothing, voice: Voice) -> str:
    boxes = words_for(voice.table.system).stress.boxes
    result = f"marks {boxes([refused.box])}" if refused.box else "leaves no stress"
    return f"The {refused.severity} consequence would gain nothing: without it the hit {result}."


def _not_enough(refused: stress_strategies.NotEnough, voice: Voice) -> str:
    left, where = refused.left, words_for(voice.table.system).stress.not_enough(refused)
    cause = f"Not enough: {series(refused.taking)} leaves {left}" if refused.taking else f"The hit is {left}"
    return f"{cause} stress, and {where}."


def _out_of_reach(fact: attacking.OutOfReach, _voice: Voice) -> str:
    gap = "no way joins their zones" if fact.apart is None else f"they are {count(fact.apart, 'zone')} apart"
    return f"Out of range: {gap}, and this reaches {fact.reach}."


def _full_defence(fact: full_defence.WentOnFullDefence, voice: Voice) -> str:
    lasting = "in this exchange" if fact.in_a_conflict else "until they act"
    moved = ", after moving" if fact.bonus < full_defence.FULL_DEFENCE.value else ""
    goes = voice.does(fact.character, "goes", "go")
    return f"{goes} on full defence: {fact.bonus:+} to every defence {lasting}{moved}"


def _nobody_defends(refused: defending.NobodyDefends, voice: Voice) -> str:
    advice = voice.if_option("vs", "Change its difficulty with the option vs.")
    return f"Nobody defends on card {refused.roll.label}.{advice}"


def _spin_promised(fact: spin.SpinPromised, voice: Voice) -> str:
    roll = f"{possessive(voice.name(fact.whose))} roll in the next action" if fact.whose else "the next action"
    return f"{possessive(voice.name(fact.holder))} spin puts {fact.amount:+} on {roll}"


def _no_roll(refused: spin.NoRollOfTheirs, _voice: Voice) -> str:
    rollers = series((side.name for side in refused.roll.rollers), "or")
    return f"{refused.character} has no roll on card {refused.roll.label}. Choose {rollers}."


word(
    attacking.LeaderDefends,
    lambda f, v: f"{v.name(f.minions)} are attached, so {v.name(f.leader)} defends and they take the stress first.",
)
word(attacking.UnusualAttack, lambda f, v: f"{f.skill} is an unusual {v.terms.skill} to attack with.")
word(attacking.UnusualWeapon, lambda f, _: f"{f.item.name} usually goes with {f.item.skill}.")
word(attacking.UnusualDefence, lambda f, _: f"{f.skill} is an unusual defence here.")
word(attacking.OutOfReach, _out_of_reach)
fixed(attacking.ForcedByHand, "The forced consequence was set by hand.")
word(attacking.AlreadyOut, lambda r, _: f"{r.target} is already taken out. Pick another target.")
word(
    attacking.WeaponHasNoSkill,
    lambda r, v: (
        f"{r.item.name} has no {v.terms.skill} of its own. "
        f"To attack with it, use /attack and name {v.terms.a_skill} as well."
    ),
)

word(harm.HitLanded, _landed)
word(consequences_without_a_hit.TookConsequences, _took_consequences)
word(
    consequences_without_a_hit.NoSlotLeft,
    lambda f, v: f"{v.name(f.character)} has no slot left for a forced consequence, and is taken out",
)
word(harm.NotAHit, lambda r, _: f"Card {r.roll.label} is not a hit, so there is nothing to absorb.")
word(
    harm.OlderHitFirst, lambda r, _: f"The hit on card {r.older.label} is older, so {r.target} settles that one first."
)
word(harm.NothingGetsThrough, lambda r, _: f"Nothing of this hit reaches {r.target}. Use /accept.")
word(harm.NoCompanion, lambda r, _: f"{r.target} has no companion attached to take the hit.")
word(consequence_slots.NoEmptySlot, _no_empty_slot)
word(
    consequences_without_a_hit.ForcedSlot,
    lambda r, _: f"The forced consequence fills the {r.severity} slot. Word it with the option {r.severity}.",
)
word(
    consequences_without_a_hit.HitIsSettled,
    lambda r, _: (
        f"The hit on card {r.roll.label} is settled, so this would absorb nothing. "
        "Take the hit back first, or use /consequence forced:true to take the consequence as well."
    ),
)
word(
    harm.ForcedFirst,
    lambda r, _: f"This hit forces {with_article(r.severity)} consequence first, which absorbs nothing.",
)
fixed(stress_strategies.OneAtMost, "In this campaign one consequence at most absorbs a hit.")
word(
    stress_strategies.LeastSlotFirst,
    lambda r, _: f"A consequence fills the lowest empty slot, which is the {r.severity}.",
)
word(harm.SlotIsFull, lambda r, _: f"{r.target} has no empty {r.severity} slot.")
word(stress_strategies.GainsNothing, _gains_nothing)
word(stress_strategies.NotEnough, _not_enough)

word(full_defence.WentOnFullDefence, _full_defence)
word(
    full_defence.DefenceWeakened,
    lambda f, v: f"After that step, {possessive(v.name(f.character))} full defence gives {f.bonus:+}",
)
word(full_defence.FullDefenceCounts, lambda f, _: f"Full defence counts on card {f.roll.label}")
word(defending.DefendsWith, lambda f, v: f"{v.name(f.character)} defends with {f.skill}")
word(full_defence.AlreadyOnFullDefence, lambda r, _: f"{r.character.name} is already on full defence.")
word(
    full_defence.ActionIsUsed,
    lambda r, _: f"Full defence takes this exchange's action, and {r.character.name} has used it.",
)
word(defending.NobodyDefends, _nobody_defends)

word(blocking.MayBeBlocked, lambda f, _: f"{f.block.name} is blocking {quote(f.block.action)}; see More.")
word(blocking.MustGetPast, lambda f, v: f"{v.name(f.actor)} must get past the block on {quote(f.block.action)}")
word(blocking.CanCounterattack, lambda f, v: f"{v.name(f.blocker)} can counterattack.")
word(
    blocking.Counterattacked,
    lambda f, _: f"Outside the turn order, for {count(f.price, 'fate point') if f.price else 'free'}.",
)
word(
    blocking.OwnWard,
    lambda r, _: f"A block protects someone else. For {r.character.name}'s own safety, use /defend full:true.",
)
word(
    blocking.NobodyLeftToBlock,
    lambda r, _: (
        f"A block ends with the exchange, and nobody acts after {r.character.name} in this one, "
        "so it would stop nothing. Choose another action."
    ),
)
word(
    blocking.RolledBeforeTheBlock,
    lambda r, _: f"Card {r.roll.label} was rolled before that block stood, so it need not get past it.",
)


word(spin.SpinPromised, _spin_promised)
word(
    spin.SpinPlayed,
    lambda f, v: f"{possessive(v.name(f.holder))} spin puts {f.amount:+} on {possessive(v.name(f.on))} roll",
)
word(spin.OneEitherWay, lambda r, _: f"Spin is +1 or -1, not {r.amount:+}.")
fixed(spin.SpinHasPassed, "The next action has come and gone, and the spin with it.")
word(spin.NoRollOfTheirs, _no_roll)

word(attacking.NobodyToCommand, lambda r, _: f"{r.leader.name} has no minions attached to command.")
word(
    consequence_slots.GritIsSpent, lambda f, v: f"{v.name(f.npc)} has taken all the consequences that their grit allows"
)
word(disarming.NothingInHand, lambda r, _: f"{r.character.name} has no weapon in hand to lose.")
word(disarming.NoActionToPickUp, lambda r, _: f"Picking it up is an action, and {r.character.name} has had theirs.")
word(disarming.PickedUp, lambda f, v: f"{v.name(f.character)} picks up their weapon")


@roll_title
def _attack_title(roll: Roll, attack: AttackData) -> str:
    kind = "Command" if attack.commanded is not None else "Counterattack" if attack.counter else "Attack"
    return f"{kind}: {f'{attack.weapon}, ' if attack.weapon else ''}{roll.actor.skill}"


@roll_title
def _block_title(roll: Roll, block: BlockData) -> str:
    return dotted(f"Block: {roll.actor.skill}", quote(block.action) if block.ward and block.action else "")


@roll_headline
def _attack_headline(resolver: AttackResolver, voice: Voice, who: str) -> str:
    if not resolver.rolled_enough and isinstance(resolver.by, str):
        for_good = any(resolver.roll.id in each.shaken_off.values() for each in resolver.table.peek_scene.hazards)
        how = f" for good, with {voice.terms.spin}" if for_good else ""
        return f"{voice.does(resolver.target, 'escapes', 'escape')} {who}{how}"
    if not resolver.rolled_enough:
        return f"{voice.does(resolver.actor, 'misses', 'miss')} {voice.name(resolver.target)} {margin(resolver.roll)}"
    if not resolver.waits:
        return f"{voice.does(resolver.target, 'is', 'are')} already out"
    return hits(voice, resolver.by, resolver.struck, resolver.hit.in_all)


@roll_headline
def _block_headline(resolver: BlockResolver, voice: Voice, _who: str) -> str:
    side, block = resolver.roll.actor, resolver.data
    return f"{who_blocks(voice, side, block.ward, block.action)} at {ladder.rung(side.total)}"
