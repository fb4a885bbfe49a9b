"""The stunts that adventures bring. Only the GM knows of one until they share it with the players."""

from collections.abc import Iterable
from dataclasses import replace

from sidespeak_rules.engine.table import Table
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.campaign import ADVENTURE_STUNTS
from sidespeak_rules.state.preparation import AdventureStunts
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import fold


def stored(table: Table) -> AdventureStunts:
    """Return the adventures' stunts. A campaign has no such document saved until an adventure brings one."""
    return table.docs.find(AdventureStunts, ADVENTURE_STUNTS) or AdventureStunts()


def rules_for(table: Table) -> Ruleset:
    """Return the rules with every stunt that the user may know of. The GM's library has the secret ones too."""
    if not table.is_gm:
        return table.rules
    return _with_stunts(table.rules, [entry.stunt for entry in stored(table).entries])


def _with_stunts(rules: Ruleset, stunts: Iterable[Stunt]) -> Ruleset:
    """Add those stunts to the library that the rules can play, and whose names it does not have."""
    names = {fold(stunt.name) for stunt in rules.stunts}
    added = [stunt for stunt in stunts if fold(stunt.name) not in names and leftovers.stunt_fits(rules, stunt)]
    return replace(rules, stunts=(*rules.stunts, *added))
