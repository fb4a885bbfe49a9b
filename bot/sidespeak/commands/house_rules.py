"""Turning an uploaded ruleset file into a change of the rules, with remarks on what the GM may not have meant."""

from collections.abc import Mapping

from sidespeak.asking.asker import Asker
from sidespeak.cards import ruleset as ruleset_view
from sidespeak.cards.panel import row
from sidespeak.errors import Explained
from sidespeak.reading import house_rules
from sidespeak_rules.characters import adventure_stunts
from sidespeak_rules.characters.changing_rules import ChangeRuleset
from sidespeak_rules.rulesets import BUILT_IN


def from_file(data: object, ask: Asker) -> ChangeRuleset:
    ask.table.require_gm(ChangeRuleset.__name__)
    own = ask.table.rules
    is_a_patch = ask.table.campaign.house_rules and isinstance(data, Mapping) and not {"name", "based-on"} & {*data}
    advice = [ruleset_view.starts_afresh(own, BUILT_IN[own.based_on])] if is_a_patch else []
    try:
        read = house_rules.read(data, usual_base=own.based_on)
    except Explained as refused:
        raise Explained(refused.text, [*refused.details, *advice]) from None
    rules, cautions = adventure_stunts.with_shared(ask.table, read.rules), list(read.unused)
    if staying := [stunt.name for stunt in rules.stunts if stunt not in read.rules.stunts]:
        cautions.append(ruleset_view.shared_stunts_stay(staying))
    if cautions and own.is_same_as(rules):
        raise Explained("That file changes nothing in this campaign's rules.", cautions)
    ask.remarks += [row("⚠️", each) for each in (*advice, *cautions, *ruleset_view.cautions(rules))]
    ask.remarks += ruleset_view.dropped_rows(read.dropped)
    return ChangeRuleset(read.rules)
