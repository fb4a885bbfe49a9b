"""The words for importing an adventure and sharing its stunts."""

from sidespeak.english import count, quote, series
from sidespeak.features.shared.voice import Voice, word
from sidespeak_rules.adventures import importing, npcs, stunts

_MAX_STUNTS_NAMED = 12


def _imported(fact: importing.AdventureImported, _voice: Voice) -> str:
    if any(each.kind == "hero" and each.outcome in ("added", "updated") for each in fact.items):
        return f"{fact.name} is imported. The players can see its heroes, and nothing else yet"
    return f"{fact.name} is imported. The players can't see any of it yet"


def _nothing_new(refused: importing.NothingNew, _voice: Voice) -> str:
    if any(each.outcome == "kept" for each in refused.items):
        return (
            "Nothing was changed. To change these yourself, use /character set, /npc set, /scene prepare, /note edit "
            "or /campaign ruleset."
        )
    return "That file has nothing new, so nothing was changed."


def _stunts_handled(fact: stunts.StuntsHandled, _voice: Voice) -> str:
    names = series(fact.names) if len(fact.names) <= _MAX_STUNTS_NAMED else count(len(fact.names), "stunt")
    if fact.handling == "share":
        return f"The players can now find {names} in /library"
    if fact.handling == "hide":
        return f"Only the GM can now find {names} in /library. Characters keep the stunts they have"
    return f"The library no longer has {names}. Characters keep the stunts they have"


def _cannot_be_shared(refused: stunts.StuntCannotBeShared, voice: Voice) -> str:
    name, game = refused.stunt.name, voice.table.rules.name
    if refused.name_taken:
        return f"{game} has another stunt called {name}. Rename one of them in its file, and import it again."
    return f"{name} uses a skill, stress track or consequence that {game} doesn't have. Fix it in the adventure file."


word(stunts.StuntsHandled, _stunts_handled)
word(stunts.StuntCannotBeShared, _cannot_be_shared)
word(
    stunts.StuntsAreSoAlready,
    lambda r, _: f"That is {'shared' if r.handling == 'share' else 'hidden'} already, so nothing was changed.",
)
word(importing.AdventureImported, _imported)
word(importing.NothingNew, _nothing_new)
word(
    npcs.NotInTheCast,
    lambda r, _: (
        f"{r.where} names {quote(r.name)}, who is not in the file or the campaign. "
        "Check the spelling, or add them to the file's NPCs."
    ),
)
