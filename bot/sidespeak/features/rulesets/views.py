"""A ruleset at a glance, what a file left behind, and the sheets that would not fit it."""

from collections.abc import Sequence

from sidespeak.english import count, series, shorten
from sidespeak.formats.characters import broken_rules, sheet_warnings
from sidespeak.ui.panel import Row, aside, line, row
from sidespeak_rules.changing_rules import Misfit
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets.narrowing import Dropped
from sidespeak_rules.state.ruleset import FEATURES, Feature, Ruleset, TrackRule, Use

_MISFITS = 25
_NAMED = 12
_FEATURES = {
    "advances": "Advances",
    "gear-dice": "dice from gear",
    "magic": "magic",
    "toys": "tinkerers' toys",
    "wild-talents": "Wild Talents",
    "counterattack": "counterattacks",
}
_PARTS = {
    **dict.fromkeys(["attacks", "conflicts"], "fighting"),
    "tracks": "stress",
    "creation": "creation",
    "companions": "companions",
    "free_languages": "languages",
    "gear": "gear",
    "stunts": "the library",
}
_FREE_TAGS = {"per-player": "one from each player", "one": "one", "any": "any number"}


def feature_name(feature: Feature) -> str:
    return _FEATURES[feature]


def track_text(name: str, rule: TrackRule) -> str:
    return f"{name} {rule.boxes}" + (f" (more with {rule.skill})" if rule.skill and rule.more_at else "")


def harm_text(rules: Ruleset) -> str:
    if rules.harm == "replace":
        return f"each cancels a whole hit, in the order {series(rules.consequences)}"
    return series(f"{severity} absorbs {absorbs}" for severity, absorbs in rules.consequences.items())


def creation_text(rules: Ruleset) -> str:
    own = rules.creation
    skills = f"{own.points} points in columns" if own.shape == "columns" else "a pyramid"
    aspects, stunts = count(sum(own.aspects.values()), "aspect"), count(rules.settings.stunts, "stunt")
    return f"{skills} up to {ladder.word(own.cap)}, {aspects}, {stunts}, refresh {own.refresh}"


def summary(rules: Ruleset) -> list[Row]:
    rows = [
        row("Skills", f"{len(rules.skills)}: {', '.join(rules.skills)}"),
        row("Tracks", ", ".join(track_text(name, rule) for name, rule in rules.tracks.items())),
        row("Conflicts", ", ".join(f"{kind} on {rule.track}" for kind, rule in rules.conflicts.items())),
        row("Consequences", harm_text(rules)),
        row("Free tags on a roll", _FREE_TAGS[rules.free_tags]),
        row("A new character", creation_text(rules)),
    ]
    if rules.features:
        rows.append(row("With", series(map(feature_name, rules.features))))
    if lacking := [feature_name(feature) for feature in FEATURES if not rules.has(feature)]:
        rows.append(row("Without", series(lacking, "or")))
    return rows


def changes(was: Ruleset, now: Ruleset) -> list[str]:
    """Say what a player would notice."""
    said = []
    for kind, old, new in (("skills", was.skills, now.skills), ("tracks", was.tracks, now.tracks)):
        for how, names in (
            ("new", [each for each in new if each not in old]),
            ("lost", [each for each in old if each not in new]),
        ):
            if names:
                said.append(f"{how} {kind}: {series(names) if len(names) <= _NAMED else len(names)}")
    said += [
        f"{'now' if now.has(feature) else 'no'} {feature_name(feature)}"
        for feature in FEATURES
        if was.has(feature) != now.has(feature)
    ]
    for name, value in vars(now.settings).items():
        if value != (before := getattr(was.settings, name)):
            said.append(f"{name.replace('_', '-')} goes from {str(before).lower()} to {str(value).lower()}")
    said += [
        f"{name} goes from {count(was.tracks[name].boxes, 'box', 'boxes')} to {rule.boxes}"
        for name, rule in now.tracks.items()
        if name in was.tracks and was.tracks[name].boxes != rule.boxes
    ]
    if harm_text(was) != harm_text(now):
        said.append(f"consequences: {harm_text(now)}")
    if was.free_tags != now.free_tags:
        said.append(f"free tags on a roll: {_FREE_TAGS[now.free_tags]}")
    if was.creation.refresh != now.creation.refresh:
        said.append(f"refresh goes from {was.creation.refresh} to {now.creation.refresh}")
    parts = dict.fromkeys(words for name, words in _PARTS.items() if getattr(was, name) != getattr(now, name))
    return [*said, f"changes to {series(parts)}"] if parts else said


def cautions(rules: Ruleset) -> list[str]:
    """Point out what is legal, but is seldom what a GM meant."""
    said = []
    if bare := [track for track in rules.tracks if not rules.attacks_on(track)]:
        said.append(f"No skill attacks {series(bare, 'or')}, so /attack must name one. List some under attacks.")
    places = rules.creation.cap * (rules.creation.cap + 1) // 2
    if rules.creation.shape == "pyramid" and places > len(rules.skills):
        said.append(f"The pyramid has {places} places and there are {len(rules.skills)} skills. Lower its cap.")
    return said


def shared_stunts_stay(names: Sequence[str]) -> str:
    return f"The library keeps the stunts that you shared from adventures: {_some(names)}. /adventure stunt hides them."


def starts_afresh(own: Ruleset, base: Ruleset) -> str:
    return (
        f"A file starts from {base.name}, and not from {own.name}. To change only a part, get your file with "
        "/campaign ruleset, and edit that."
    )


def dropped_rows(dropped: Sequence[Dropped]) -> list[Row]:
    """Say what was not inherited, one line for each key of the file."""
    by_part: dict[str, list[str]] = {}
    for each in dropped:
        if not each.whole:
            said = f"{series(each.gone)} from {each.entry}"
        elif each.entry in each.gone or len(each.gone) > 2:
            said = each.entry
        else:
            said = f"{each.entry} ({series(each.gone)})"
        by_part.setdefault(each.part or each.entry, []).append(said)
    rows = [aside(f"{part}: {_some(entries)}") for part, entries in by_part.items()]
    return [line("Dropped, because they name a skill or a track that is gone:"), *rows] if rows else []


def _some(entries: Sequence[str]) -> str:
    more = f"; and {len(entries) - _NAMED} more" if len(entries) > _NAMED else ""
    return "; ".join(entries[:_NAMED]) + more


def misfit_rows(rules: Ruleset, misfits: Sequence[Misfit]) -> list[Row]:
    rows = []
    for each in misfits[:_MISFITS]:
        said = [broken_rules.sentence_for(rules, problem) for problem in each.problems]
        if each.leftovers:
            said.insert(0, f"No use for {sheet_warnings.leftovers_text(rules, each.leftovers)}.")
        name = each.character.name if each.character.id else f"{each.character.name} (waiting)"
        rows.append(row(f"{name}:", shorten(" ".join(said), 500)))
    if len(misfits) > _MISFITS:
        rows.append(aside(f"…and {len(misfits) - _MISFITS} more."))
    return rows


USE_NAMES: dict[Use, str] = {
    "sprint": "sprinting",
    "first-aid": "first aid",
    "tiebreak": "breaking ties in the turn order",
    "assess-person": "sizing someone up",
    "assess-place": "studying a place",
    "resist-assessment": "hiding from an assessment",
    "declare": "declaring facts",
    "languages": "learning languages",
    "inventing": "inventing",
    "building": "building ordinary items",
    "steering": "steering",
    "casting": "casting",
    "preparing": "preparing pieces",
    "resist-magic": "resisting a spell",
    "toys": "starting toys",
    "alarm": "setting alarms",
    "sneak": "sneaking past alarms",
    "research": "research",
    "wealth": "buying, and the quality of your workspace",
    "command": "commanding minions",
}


def use_name(use: Use) -> str:
    return USE_NAMES.get(use, use)
