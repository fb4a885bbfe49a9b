"""The two ways in which a Fate 3 character can advance."""

from itertools import zip_longest

from sidespeak_rules.characters import creation
from sidespeak_rules.engine.system import Advancement, Price
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet


class ByApproval(Advancement):
    """Any change costs nothing, and needs only the GM's approval."""

    one_way = False

    def price(self, rules: Ruleset, before: Sheet, after: Sheet) -> Price:
        return Price()


class ByAdvances(Advancement):
    """Raising a skill costs as many Advances as its new rank, and a new aspect has a price of its own.

    Skills may trade ranks for free. Raises use up any points left from creation first.
    """

    one_way = True

    def price(self, rules: Ruleset, before: Sheet, after: Sheet) -> Price:
        """Price a change by comparing sorted ranks, using unspent skill points first, and add new aspects."""
        old, new = (sorted(sheet.skills.values(), reverse=True) for sheet in (before, after))
        pairs = zip_longest(old, new, fillvalue=0)
        steps = sorted((step for low, high in pairs for step in range(max(low, 0) + 1, high + 1)), reverse=True)
        for step in [step for step in steps if step <= rules.creation.cap][: creation.unspent_points(rules, before)]:
            steps.remove(step)
        bought = max(0, len(after.bought) - len(before.bought))
        return Price(sum(steps) + rules.creation.aspect_price * bought, steps)
