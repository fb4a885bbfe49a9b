"""The cards for compels, concessions, guesses, recoveries, gifts, purchases and designs."""

from sidespeak.english import count, possessive, quote
from sidespeak.features.gear.words import design
from sidespeak.features.open_cards import taps as open_card_taps
from sidespeak.features.shared.voice import Voice, aspect_name
from sidespeak.formats.typed.gear_and_stunts import write_gear
from sidespeak.ui.panel import Button, Panel, Person, Row, Section, Tone, aside, line, row
from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.state.offer import (
    CompelTerms,
    ConcessionTerms,
    DesignTerms,
    GiftTerms,
    GuessTerms,
    Offer,
    PurchaseTerms,
    RecoveryTerms,
)


def card(table: Table, offer: Offer) -> Panel:
    """Draw an offer's card: its question and buttons while it is open, and its outcome afterwards."""
    terms, subtitle, rows = offer.terms, f"{offer.terms.kind.title()} · card {offer.number}", []
    if isinstance(terms, CompelTerms) and terms.complication:
        rows.append(line(f"“{terms.complication}”"))
    if isinstance(terms, ConcessionTerms):
        rows.append(line(f"“{terms.terms}”"))
    if isinstance(terms, DesignTerms):
        rows.append(line(design(terms)))
    if offer.outcome:
        return Panel(offer.outcome, [Section("", rows)], Tone.PLAIN, subtitle)
    if isinstance(terms, CompelTerms) and (power := table.character(offer.character).power(terms.name, offer.room)):
        rows.append(row("Wild Talent", power))
    resolver, (title, yes, no) = resolvers.for_offer(table, offer), _question(Voice(table, offer.room), offer)
    calls = [resolver.waits_on] if resolver.waits else []
    rows += [line("Waiting on ", Person(user)) for user in calls]
    # Only the GM may see what a guess could match, so that button opens a private menu.
    accept = open_card_taps.OpenFindings(offer.id) if isinstance(terms, GuessTerms) else answering.Accept(offer.id)
    buttons = [Button(yes, accept, "main")]
    buttons += [
        Button(no, action) for action in answering.choices(table, offer) if isinstance(action, answering.Refuse)
    ]
    return Panel(title, [Section("", rows)], Tone.OFFER, subtitle, buttons, calls=calls)


def for_its_victim(table: Table, card: object) -> list[Row]:
    """Return a private row that names a compel's aspect, if the user knows it but the public card hides it."""
    if not (isinstance(card, Offer) and isinstance(card.terms, CompelTerms)):
        return []
    known = aspects.around(table.at(card.scene), table.character(card.character))
    unnamed = [one for one in known if one.id == card.terms.aspect and not one.seen_by(card.room)]
    return [aside(f"The aspect on card {card.label} is {quote(one.name)}.") for one in unnamed]


def _question(voice: Voice, offer: Offer) -> tuple[str, str, str]:
    """Return the headline, and the words for yes and for no."""
    character = voice.table.character(offer.character)
    who = voice.name(character)
    match offer.terms:
        case CompelTerms(stage="proposed", name=name):
            return f"A compel is proposed on {who}: {aspect_name(name)}", "GM: compel", "GM: not this time"
        case CompelTerms(stage="offered", name=name, stake=stake):
            accept = f"Accept: +{count(stake, 'fate point')}" if character.kind.has_fate_points else "Accept"
            return (
                f"{voice.does(character, 'is', 'are')} compelled: {aspect_name(name)}",
                accept,
                f"Refuse: pay {stake}",
            )
        case CompelTerms(name=name, stake=stake):
            return f"{who} pays {stake} to refuse {aspect_name(name)}", f"GM: raise to {stake + 1}", "GM: let it go"
        case ConcessionTerms(refused=False):
            return f"{who} offers to concede", "Accept the terms", "Refuse"
        case ConcessionTerms():
            return (
                f"{possessive(who)} concession is refused: was it reasonable?",
                "GM: reasonable",
                "GM: not reasonable",
            )
        case GuessTerms(aspect=aspect, bearer=bearer):
            where = voice.place(voice.table.bearer(bearer))
            return f"{who} guesses {quote(aspect)} of {where}", "GM: close enough", "GM: no"
        case PurchaseTerms(item=bought, cost=cost):
            what = f"{write_gear(voice.table.rules, bought)}, at a cost of {ladder.rung(cost)}"
            return f"{who} would buy {what}", "GM: allow it", "GM: no"
        case DesignTerms(design=planned):
            return f"{who} designs {write_gear(voice.table.rules, planned.item)}", "Roll for it", "Drop it"
        case GiftTerms(item=item, to=to):
            receiver = voice.name(voice.table.character(to))
            return f"{who} would hand {item} to {receiver}", "GM: allow it", "GM: no"
        case RecoveryTerms(consequence=consequence):
            return (
                f"{who} would recover from {voice.wording(character, consequence)}",
                "GM: it has healed",
                "GM: not yet",
            )
