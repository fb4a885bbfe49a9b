"""After any action, every open card that it could bear on is looked at again."""

from sidespeak_rules.engine import resolvers, rolls
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll


def follow_up(table: Table) -> None:
    """After any action: review every open card that it could bear on, until none of them moves."""
    reviewed: set[int] = set()
    while due := sorted(_touched(table) - reviewed):
        roll = table.docs.peek(due[0])
        reviewed.add(due[0])
        if isinstance(roll, Roll) and not roll.verdict and _review(table.at(roll.scene), roll):
            reviewed.clear()  # a hit that has settled itself changes what the next one would do


def borne_on_by(table: Table, character: Character) -> list[int]:
    """List the cards that a change to a character can bear on: their own, their leader's and their vehicle's."""
    others = map(table.docs.peek, filter(None, [character.leader, character.aboard]))
    return [*character.cards, *(key for one in others if isinstance(one, Character) for key in one.cards)]


def _touched(table: Table) -> set[int]:
    touched = set(table.posted)
    for document in map(table.docs.held.get, table.docs.used):
        if isinstance(document, Roll):
            touched.add(document.id)
        elif isinstance(document, Character):
            touched.update(borne_on_by(table, document))
    # Reviewing a block takes up the cards that have met it, and may change what they have to beat.
    for document in table.docs.held.values():
        if isinstance(document, Roll) and any(block.card in touched for block in document.blocks):
            touched.add(document.id)
    return touched


def _review(table: Table, roll: Roll) -> bool:
    """A miss passes the turn, standing orders settle a hit, and whoever is next hears of it. Say if it settled."""
    with table.docs.only_looking():
        # The topics come first, since a card that settles itself is not reviewed again.
        for topic in table.topics:
            topic.reviewed(table, roll)
        resolvers.for_roll(table, roll).keep_up()
        now = resolvers.for_roll(table, roll)
        if now.waits and now.settles_itself and not roll.taken_back:
            rolls.settle(table, roll, now.land, automatic=True)
            return True
        if now.waits:
            rolls.call(table, roll, now.waits_on)
        else:
            roll.called = None
            rolls.use_turn(table, roll)
    return False
