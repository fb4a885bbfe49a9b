"""Playing with a system that no built-in game has."""

from dataclasses import replace

from sidespeak_rules import systems
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.fate3 import system as fate3


def change_system(monkeypatch, *without, adding=(), **strategies):
    """Change Fate 3's system for one test: leave out or add some topics, or replace some strategies."""

    def build(chosen):
        usual = fate3.build(chosen)
        kept = (one for one in usual.topics if type(one) not in without)
        return replace(usual, topics=(*kept, *adding), **strategies)

    monkeypatch.setitem(systems.BUILDERS, "fate3", build)


def allow_in_this_process(action):
    """Add a made-up action to the game for good, which suits only a process that plays nothing else."""
    topic = type("MadeUp", (Topic,), {"actions": (action,)})()
    systems.BUILDERS["fate3"] = lambda chosen: replace(fate3.build(chosen), topics=(*fate3.build(chosen).topics, topic))


def all_offered(turn):
    """Return every kind of action that is offered on a turn, and check that each comes from its own topic."""
    found = {kind for topic in turn.table.system.topics for kind in topic.turn_actions(turn)}
    assert all(map(turn.offers, found))
    return found
