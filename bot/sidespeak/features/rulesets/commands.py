"""The commands that show and change a campaign's settings and its ruleset."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import discord

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import responding
from sidespeak.errors import Explained
from sidespeak.features.campaigns import views as campaign_views
from sidespeak.features.campaigns.commands import GameName, campaign
from sidespeak.features.rulesets import views as ruleset_views
from sidespeak.formats.rulesets import file as ruleset_file
from sidespeak.formats.rulesets import reader as ruleset_reader
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel, row
from sidespeak_rules.adventures import stunts as adventure_stunts
from sidespeak_rules.changing_rules import ChangeRuleset, ChangeSettings
from sidespeak_rules.rulesets import BUILT_IN


def from_file(data: object, lookup: Lookup) -> ChangeRuleset:
    """Turn an uploaded ruleset file into a change of the rules, with warnings of what the GM may not have meant."""
    lookup.table.require_gm(ChangeRuleset.__name__)
    own = lookup.table.rules
    is_a_patch = lookup.table.campaign.house_rules and isinstance(data, Mapping) and not {"name", "based-on"} & {*data}
    advice = [ruleset_views.starts_afresh(own, BUILT_IN[own.based_on])] if is_a_patch else []
    try:
        read = ruleset_reader.read(data, usual_base=own.based_on)
    except Explained as refused:
        raise Explained(refused.text, [*refused.details, *advice]) from None
    rules, cautions = adventure_stunts.with_shared(lookup.table, read.rules), list(read.unused)
    if staying := [stunt.name for stunt in rules.stunts if stunt not in read.rules.stunts]:
        cautions.append(ruleset_views.shared_stunts_stay(staying))
    if cautions and own.is_same_as(rules):
        raise Explained("That file changes nothing in this campaign's rules.", cautions)
    lookup.remarks += [
        row(ruleset_views.WARNING, each) for each in (*advice, *cautions, *ruleset_views.cautions(rules))
    ]
    lookup.remarks += ruleset_views.dropped_rows(read.dropped)
    return ChangeRuleset(read.rules)


@slash("rules", campaign)
def rules(
    lookup: Lookup,
    bonus_dice: Annotated[
        Literal["keep-best", "flat"] | None,
        "Bonus dice from gear: roll them and keep the best four, or count each as +1 (flat)",
    ] = None,
    tinkerer_refresh: Annotated[int | None, "How much being a tinkerer lowers a character's refresh: 3 or 2"] = None,
    stack_consequences: Annotated[bool | None, "Can someone take several consequences for one hit?"] = None,
    consequence_tag: Annotated[
        bool | None, "Does the attacker get one free use of a consequence that they cause?"
    ] = None,
    half_lore: Annotated[
        Literal["up", "down"] | None, "Round a somatic magus's number of free preparations up or down"
    ] = None,
    stunts: Annotated[int | None, "How many stunts a character may have, from 0 to 10"] = None,
) -> ChangeSettings | Panel:
    """See this campaign's settings. The GM can also change them."""
    options: dict[str, Any] = {
        "bonus_dice": bonus_dice,
        "tinkerer_refresh": tinkerer_refresh,
        "stack_consequences": stack_consequences,
        "consequence_tag": consequence_tag,
        "half_lore": half_lore,
        "stunts": stunts,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if not given:
        return campaign_views.settings(lookup.table)
    return ChangeSettings(replace(lookup.table.campaign.settings, **given), tuple(given))


@slash("ruleset", campaign)
async def ruleset(
    interaction: Interaction,
    file: Annotated[discord.Attachment | None, "A YAML file of your table's own rules"] = None,
    game: Annotated[GameName | None, "A built-in game to switch to, in place of a file"] = None,
) -> None:
    """Download this campaign's rules as a file. The GM can also change them."""
    async with responding(interaction) as responder:
        if file and game:
            raise Explained(
                "Give a file or a game, not both. In a file, the based-on line says which game it starts from."
            )
        if file:
            ruleset_file.KIND.require_small(file.size)
            data = await asyncio.to_thread(ruleset_file.parse, await file.read())
            await responder.run(Request(partial(from_file, data)))
        elif game:
            await responder.run(Request(lambda _ask: ChangeRuleset(BUILT_IN[game])))
        else:
            await responder.run(Request(lambda lookup: ruleset_file.export(lookup.table.rules), writes=False))
