"""The short words for each fact in a recap. A fact with none here keeps the words that it had at the time."""

from collections.abc import Iterable
from dataclasses import replace

from sidespeak.english import quote, series, shorten
from sidespeak.features.attacks.words import consequence_text
from sidespeak.features.characters import differences
from sidespeak.features.shared.headlines import headline_of
from sidespeak.features.shared.voice import Voice, aspect_name, word
from sidespeak_rules.characters import applying_approval, managing
from sidespeak_rules.engine import stage
from sidespeak_rules.engine.cards import settling
from sidespeak_rules.facts import Recalled
from sidespeak_rules.fate3 import assessing, maneuvers
from sidespeak_rules.moves import compels, harm, npcs
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.hits import consequences_without_a_hit
from sidespeak_rules.moves.scenes import ending, scene_setup, starting
from sidespeak_rules.state.character import Character


def _met(characters: Iterable[Character], voice: Voice) -> str:
    """Name the NPCs among these characters, one to a line, so that the recap can list each only once."""
    return "\n".join(voice.name(one) for one in characters if one.player is None and not _is_party_vehicle(one))


def _is_party_vehicle(one: Character) -> bool:
    return one.kind.has_crew and one.side == "party"


def _hit(hit: harm.HitLanded, voice: Voice) -> str:
    """Say which consequences a hit caused, or whom it took out."""
    by = hit.by if isinstance(hit.by, str) else voice.name(hit.by)
    if hit.recap_heading() == "hurt":
        taken = series(map(consequence_text, hit.consequences))
        return f"{voice.name(hit.struck)}: {taken}" + (by and f", from {by}")
    fallen = [hit.losses.group] if hit.losses and not hit.losses.left else []
    if hit.taken_out:
        fallen.append(hit.shield or hit.struck)
    names = series(map(voice.name, fallen))
    return f"{by} took out {names}" if by else names


def _approved(fact: applying_approval.Approved, voice: Voice) -> str:
    """Word an approval for the recap, listing what changed if the character already existed."""
    if not fact.was:
        return voice.say(fact)
    was, now = (one.as_seen_by(voice.viewer).sheet for one in (fact.was, fact.character))
    rows = differences.of_sheets(voice.table.rules, was, now)
    changes = "; ".join(f"{each.label} {shorten(str(each.parts[0]), 600)}" for each in rows)
    return f"{voice.name(fact.character)}: {changes or 'a change'}"


def _recalled(recalled: Recalled, voice: Voice) -> str:
    """Return a fact's short words for the recap."""
    fact = recalled.fact.landed if isinstance(recalled.fact, settling.Settled) else recalled.fact
    match fact:
        case starting.SceneBegan(name=name) | ending.SceneEnded(name=name):
            return name
        case stage.Entered(characters=characters):
            return _met(characters, voice)
        case npcs.Introduced(character=character):
            return "" if _is_party_vehicle(character) else voice.name(character)
        case npcs.Revealed(npc=npc, company=company):
            return _met((npc, *company), voice)
        case (
            assessing.AspectUncovered(aspect=aspect)
            | assessing.GuessedRight(aspect=aspect)
            | npcs.NpcAspectRevealed(aspect=aspect)
            | scene_setup.AspectCameToLight(aspect=aspect)
        ):
            where = f", of {voice.name(aspect.character)}" if aspect.character else ""
            return f"{voice.aspect(replace(aspect, known_to=None))}{where}"
        case maneuvers.AspectPlaced(roll=roll):
            return headline_of(roll, voice)
        case notes.NoteWritten(note=note) | notes.NoteRevealed(note=note):
            return f"The note {quote(note.title)}"
        case compels.CompelAccepted(character=character, terms=terms):
            cost = f": {terms.complication}" if terms.complication else ""
            return f"{voice.name(character)}, by {aspect_name(terms.name)}{cost}"
        case harm.HitLanded():
            return _hit(fact, voice)
        case consequences_without_a_hit.TookConsequences(character=character, consequences=taken):
            return f"{voice.name(character)}: {series(map(consequence_text, taken))}"
        case applying_approval.Approved():
            return _approved(fact, voice)
        case managing.Retired(character=character):
            return f"{character} retires"
    return voice.say(fact)


word(Recalled, _recalled)
