"""The sentences by which the character files of 1.0.0 and 2.0.0 named the GM's exceptions to the creation rules.

Today's files give a code for each rule. Never reword these, and never add one.
"""

import re
from collections.abc import Sequence

_RANKS = ("Mediocre", "Average", "Fair", "Good", "Great", "Superb", "Fantastic", "Epic", "Legendary")
# By the code of the rule. A part that came from the ruleset, such as the name of a skill, may be anything.
_SENTENCES = {
    "points": r"Skills cost {held} points, and there are {allowed}\.",
    "cap": r"No skill starts above .+: lower {names}\.",
    "floor": r"No skill starts below Mediocre: leave out {names}\.",
    "column": r"Columns: {held} {rank} but (only {allowed}|no) .+\.",
    "pyramid": r"Pyramid: {held} {rank}, and there is room for {allowed}\.",
    "aspects": r"{held} {where} ?aspects, and there is room for {allowed}\.",
    "talents": r"A magus is physical or somatic, never both\.",
    "languages": r"{held} extra languages?, and .+ allows {allowed}\.",
    "toys": r"Only a Tinkerer starts with toys: {names}\.|{held} toys?, and .* allows {allowed}\.",
    "stunts": r"{held} stunts?, and this campaign allows {allowed}\.",
    "requires": r"{where} requires {names}\.",
    "inventing": r"{where} stands in for {names}, which would let someone without the talent invent\.",
}


def describes(sentence: str, rule: str, held: int, allowed: int, where: str, names: Sequence[str]) -> bool:
    """Say whether a sentence is what those versions wrote for this breach of a rule.

    `where` is the rank, the phase or the stunt that breaks it, if the rule has one.
    """
    if rule not in _SENTENCES:
        return False
    rank = _rank(int(where)) if rule in ("column", "pyramid") else ""
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    pattern = _SENTENCES[rule].format(
        held=held, allowed=allowed, rank=re.escape(rank), where=re.escape(where), names=re.escape(listed)
    )
    return re.fullmatch(pattern, sentence) is not None


def _rank(rank: int) -> str:
    beyond = rank - _RANKS.index("Legendary")
    return f"Legendary +{beyond}" if beyond > 0 else _RANKS[rank]
