"""Reviewing the open rolls that an action may have affected."""

from sidespeak_rules.engine.cards import resolvers, rolls, settling
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll


def follow_up(table: Table) -> None:
    """Review every open roll that an action could affect, until none of them changes."""
    reviewed: set[int] = set()
    while due := sorted(_affected_rolls(table) - reviewed):
        roll = table.docs.peek(due[0])
        reviewed.add(due[0])
        if isinstance(roll, Roll) and not roll.verdict and _review(table.at(roll.scene), roll):
            reviewed.clear()  # a hit that has settled itself changes what the next one would do


def rolls_affected_by(table: Table, character: Character) -> list[int]:
    """List the rolls that a change to a character can affect: their own, their leader's and their vehicle's."""
    others = table.docs.peek_all(Character, filter(None, [character.leader, character.aboard]))
    return [key for one in (character, *others) for key in one.cards]


def _affected_rolls(table: Table) -> set[int]:
    """Return the ids of the rolls that this action has posted or used, or may have changed indirectly."""
    touched = set(table.record.posted)
    for document in map(table.docs.held.get, table.docs.used):
        if isinstance(document, Roll):
            touched.add(document.id)
        elif isinstance(document, Character):
            touched.update(rolls_affected_by(table, document))
    # Reviewing a block may change its strength, so the rolls that have to beat it are reviewed too.
    for roll in table.docs.loaded(Roll):
        if roll.blocks and any(block.card in touched for block in roll.blocks):
            touched.add(roll.id)
    return touched


def _review(table: Table, roll: Roll) -> bool:
    """Bring one open roll up to date, and say whether that settled it.

    A miss passes the turn, standing orders may settle a hit, and otherwise whoever must answer is notified.
    """
    with table.docs.only_looking():
        # The topics come first, since a card that settles itself is not reviewed again.
        for topic in table.system.hooked[Topic.reviewed]:
            topic.reviewed(table, roll)
        resolver = resolvers.for_roll(table, roll)
        resolver.bring_up_to_date()
        if resolver.waits and resolver.settles_itself and not roll.taken_back:
            settling.settle(table, roll, resolver.land, automatic=True)
            return True
        if resolver.waits:
            rolls.call(table, roll, resolver.waits_on)
        else:
            roll.called = None
            rolls.use_turn(table, roll)
    return False
