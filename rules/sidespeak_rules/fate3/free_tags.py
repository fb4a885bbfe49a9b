"""The three limits that a Fate 3 game can put on the free tags of one roll."""

from collections.abc import Collection

from sidespeak_rules.engine.system import InvokeRules, TagLimit
from sidespeak_rules.state.aspects import FreeTag
from sidespeak_rules.state.roll import Side


class AnyFreeTags(InvokeRules):
    """A roll takes any number of free tags. Each aspect counts once, and a fate point alone is +1."""

    bare_bonus = 1

    def limit_reached(self, tag: FreeTag, given: Collection[str]) -> TagLimit | None:
        """Return None, since a roll can take any number of free tags."""
        return None

    def allowance(self, aspect: str, tag: FreeTag) -> str:
        """Return the aspect, so that a roll takes one free tag on each."""
        return aspect

    def used_up(self, side: Side) -> set[str | None]:
        """Return the ids of the aspects that this side has already invoked."""
        return {invoke.aspect for invoke in side.invokes}


class OneFreeTagEach(AnyFreeTags):
    """A roll takes only one free tag from each player."""

    def limit_reached(self, tag: FreeTag, given: Collection[str]) -> TagLimit | None:
        """Bar a tag if its contributor has already given one to this roll."""
        return "already gave" if tag.contributor in given else None

    def allowance(self, aspect: str, tag: FreeTag) -> str:
        """Return the tag's contributor, so that a roll takes one free tag from each."""
        return tag.contributor


class OneFreeTag(AnyFreeTags):
    """A roll takes only one free tag in all."""

    def limit_reached(self, tag: FreeTag, given: Collection[str]) -> TagLimit | None:
        """Bar a tag if the roll has already had any."""
        return "one only" if given else None

    def allowance(self, aspect: str, tag: FreeTag) -> str:
        """Return the same name for every tag, so that a roll takes only one."""
        return "the roll's"
