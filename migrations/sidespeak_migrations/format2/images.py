"""Converting undo patches.

Format 1 kept each changed field whole, as it was before and as it was after.
"""

from itertools import product
from typing import Any

from sidespeak_migrations.format2.fields import Fields

_WORTH_SPLICING = 4  # items that stayed
_LOOK_AHEAD = 4  # a full Advance history changes at its start as well as at its end


def shrunk(old: Fields) -> Fields:
    """Give an undo patch the shape of format 2.

    The values in it are still in format 1, for `Upgrade.images` to convert.
    """
    image = {"id": old["id"], "kind": old["kind"], "before": old["before"]}
    if old["before"] is None:
        return image
    if old["after"] is None:
        return image | {"dropped": True}
    before, spliced = {}, {}
    for name, was in old["before"].items():
        if splice := _splice(was, old["after"][name]):
            spliced[name] = splice
        else:
            before[name] = was
    image["before"] = before
    return image | {"spliced": spliced} if spliced else image


def _splice(old: object, new: object) -> Fields | None:
    if not isinstance(old, list) or not isinstance(new, list):
        return None
    runs = {(was, now): _run(old[was:], new[now:]) for was, now in product(range(_LOOK_AHEAD), repeat=2)}
    (was, now), length = max(runs.items(), key=lambda run: run[1])
    if length < _WORTH_SPLICING:
        return None
    return {"head": old[:was], "start": now, "length": length, "tail": old[was + length :]}


def _run(old: list[Any], new: list[Any]) -> int:
    differing = (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))


def reverted(image: Fields, body: Fields) -> Fields:
    """Return a document as it was before an action, given that action's patch from `shrunk`.

    The action must not be the one that created the document.
    """
    if image.get("dropped"):
        return dict(image["before"])
    was: Fields = body | image["before"]
    for name, splice in image.get("spliced", {}).items():
        stayed = body.get(name, [])[splice["start"] : splice["start"] + splice["length"]]
        was[name] = [*splice["head"], *stayed, *splice["tail"]]
    return was
