"""What a campaign is about: its pitch, its players and its lasting aspects, with the forms that change them."""

from sidespeak.english import quote
from sidespeak.features.campaigns import taps as campaign_taps
from sidespeak.ui.panel import Button, Field, Form, Panel, Person, Prose, Section, aside, line, row
from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, people
from sidespeak_rules.engine.table import Table

_NO_PITCH = "The GM has not written what this campaign is about yet."
PROPOSAL_FORM = Form(
    "An aspect for the campaign",
    campaign_taps.SendProposal(),
    [Field("name", "What is true in this world?", "The Sea Is Rising", limit=limits.ASPECT, required=True)],
)


def panel(table: Table) -> Panel:
    """Show the pitch, who plays whom, and the aspects that outlast a scene, as far as the user knows them."""
    campaign, viewer = table.campaign, table.viewer
    players = [row("GM", Person(campaign.gm)), *(row("Assistant GM", Person(each)) for each in campaign.assistants)]
    players += [row(str(one), Person(one.player)) for one in people.party(table) if one.player and one.seen_by(viewer)]
    lasting = [
        line(
            quote(each.name),
            " (until this session ends)" if each.placed and each.placed.lasts == "session" else "",
            "" if each.known_to is None else " 🔒",
        )
        for each in aspects.known(table, [table.backdrop])
    ]
    none_yet = aside("None yet. An aspect is a short phrase that is true in the story, and anyone can use it.")
    buttons = [Button("Add an aspect" if table.is_gm else "Propose an aspect", campaign_taps.WriteProposal())]
    if table.is_gm:
        buttons.insert(0, Button(f"{'Change' if campaign.pitch else 'Write'} the pitch", campaign_taps.WritePitch()))
    return Panel(
        campaign.name,
        [
            Section("", [line(Prose(campaign.pitch)) if campaign.pitch else aside(_NO_PITCH)]),
            Section("Who is playing", players),
            Section("Lasting aspects", lasting or [none_yet]),
        ],
        subtitle=table.rules.name,
        choices=buttons,
        tools=[Button("Settings", campaign_taps.OpenSettings())],
    )


def pitch_form(table: Table) -> Form:
    hint = "A few sentences that every new player will read."
    field = Field("text", "What is this campaign about?", hint, table.campaign.pitch, limits.PITCH, long=True)
    return Form("The campaign's pitch", campaign_taps.SavePitch(), [field])
