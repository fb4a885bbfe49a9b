"""Getting a group started: the campaign's pitch, aspects that players propose, and a one-shot."""

from sidespeak_rules.engine.topic import Topic


class GettingStarted(Topic):
    """The campaign's pitch, proposed aspects, and starting an adventure in one step."""
