"""Converting stunts and gear, whose few fields became clauses."""

from sidespeak_migrations.format2.fields import Fields

_SEVERITIES = {2: "mild", 4: "moderate", 6: "severe"}
_MULTI_SHOT = {"effects": [{"does": "can", "words": ["fire multi-shot"]}]}
# What 1.0.0 knew of an item by its name alone, and what its catalog left unsaid.
_BY_NAME: dict[str, Fields] = {
    "Grenade": {"effects": [{"does": "double"}], "against_minions": True},
    "Tinker's Armor": {"effects": [{"does": "can", "words": ["swim in it"]}]},
    "Tinker's Pistol": _MULTI_SHOT,
    "Tinker's Rifle": _MULTI_SHOT,
}
_OLD_STUNT = (
    *("name", "text", "bonus", "bonus_skill", "use", "instead_of", "stress", "forces", "cost", "once_per"),
    *("health", "composure", "slot", "initiative"),
)


def severity(stress: int) -> str:
    return _SEVERITIES[stress]


def item(old: Fields) -> Fields:
    clause = _BY_NAME.get(old["name"])
    return old | {"effects": {"clauses": [clause]}} if clause else old


def stunt(old: Fields) -> Fields:
    """Convert a stunt's fields to clauses.

    Effects on a roll come first, so that a roll that used the stunt can be converted as having activated its first
    clause.
    """
    found: list[Fields] = []
    if old.get("bonus"):
        found.append({"does": "bonus", "number": old["bonus"], "skills": [old["bonus_skill"]]})
    if old.get("use"):
        found.append({"does": "swap", "skill": old["use"], "skills": [old["instead_of"]]})
    if old.get("stress"):
        found.append({"does": "stress", "number": old["stress"]})
    if old.get("forces"):
        found.append({"does": "forces", "words": [severity(old["forces"])]})
    tracks = [track for track in ("Health", "Composure") if old.get(track.lower())]
    found += [{"does": "boxes", "number": old[track.lower()], "track": track} for track in tracks]
    if old.get("slot"):
        found.append({"does": "slot", "words": [severity(old["slot"])]})
    if old.get("initiative"):
        found.append({"does": "initiative", "number": old["initiative"]})
    effects = {
        "clauses": [{"effects": [each]} for each in found],
        "price": {"points": old["cost"]} if old.get("cost") else None,
        "limit": {"times": 1, "per": old["once_per"]} if old.get("once_per") else None,
    }
    # Whatever is unknown is passed on, to be refused.
    return {name: value for name, value in old.items() if name not in _OLD_STUNT[2:]} | {"effects": effects}
