"""The cards for compels, concessions, guesses and recoveries."""

from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, fate, offers
from sidespeak_rules.offer import HIGHEST_STAKE, Compel, Concession, Guess, Offer, Recovery
from sidespeak_rules.panel import Menu, Option, Panel, Person, Row, Section, Step, Tone, aside, line
from sidespeak_rules.text import count, quote


def card(game: Game, offer: Offer) -> Panel:
    terms = offer.terms
    subtitle = f"{terms.kind.title()} · card {offer.number}"
    words = terms.complication if isinstance(terms, Compel) else terms.terms if isinstance(terms, Concession) else ""
    rows = [line(f"“{words}”")] if words else []
    if offer.outcome:
        return Panel(offer.outcome, [Section("", rows)], Tone.PLAIN, subtitle)
    title, yes, no = _question(game, offer)
    user = offers.waits_on(game, offer)
    waits = offers.waits(offer)
    rows += [line("Waiting on ", Person(user))] * waits
    accept = "matches" if isinstance(terms, Guess) else "accept"
    choices = [Step(yes, accept, offer.id, weight="main"), *[Step(no, "refuse", offer.id)] * bool(no)]
    return Panel(title, [Section("", rows)], Tone.OFFER, subtitle, choices, calls=[user] * waits)


def for_its_victim(game: Game, card: object) -> list[Row]:
    """Name the aspect of a compel that its card must leave unnamed, to someone who knows it."""
    if not (isinstance(card, Offer) and isinstance(card.terms, Compel)):
        return []
    known = aspects.known(game, [game.character(card.character), game.scene])
    unnamed = [one for one in known if one.key == card.terms.key and not one.seen_by(card.room)]
    return [aside(f"The aspect on card {card.number} is {quote(one.name)}.") for one in unnamed]


def _question(game: Game, offer: Offer) -> tuple[str, str, str]:
    """Return the headline, and the words for yes and for no."""
    character = game.character(offer.character)
    who = character.name_for(offer.room)
    match offer.terms:
        case Compel(stage="proposed", aspect=aspect):
            return f"A compel is proposed on {who}: {aspect}", "GM: compel", "GM: not this time"
        case Compel(stage="offered", aspect=aspect, stake=stake, paid=paid):
            payer = fate.purse(game, character)
            able = payer.role != "minions" and (payer.secret_sheet or payer.fate_points + paid >= stake)
            return (
                f"{who} is compelled: {aspect}",
                f"Accept: +{count(stake, 'fate point')}",
                f"Refuse: pay {stake}" * able,
            )
        case Compel(aspect=aspect, stake=stake):
            raised = min(stake + 1, HIGHEST_STAKE)
            return f"{who} pays {stake} to refuse {aspect}", f"GM: raise to {raised}", "GM: let it go"
        case Concession(refused=False):
            return f"{who} offers to concede", "Accept the terms", "Refuse"
        case Concession():
            return f"{who}'s concession is refused: was it reasonable?", "GM: reasonable", "GM: not reasonable"
        case Guess(aspect=aspect, bearer=bearer):
            where = aspects.place_name(game.bearer(bearer), offer.room)
            return f"{who} guesses {quote(aspect)} of {where}", "GM: close enough", "GM: no"
        case Recovery(consequence=consequence):
            return (
                f"{who} would recover from {offers.wording(game, offer, consequence)}",
                "GM: it has healed",
                "GM: not yet",
            )


def matches(game: Game, offer: Offer, guess: Guess) -> Panel:
    hidden = aspects.unknown_to(offer.room, game.bearer(guess.bearer))
    menu = Menu(Step("Which aspect is it?", "uncover", offer.id), [Option(one.name, one.key) for one in hidden[:25]])
    rows = [] if hidden else [line("Nothing is hidden there.")]
    refuse = Step("None of them", "refuse", offer.id)
    return Panel(
        f"The guess: {quote(guess.aspect)}", [Section("", rows)], Tone.SECRET, "", [refuse], [menu] * bool(hidden)
    )
