"""The pages that teach a campaign's game. Every name and number on them comes from its ruleset."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sidespeak.cards import ruleset as ruleset_view
from sidespeak.cards.panel import Command, Row, aside, line, row
from sidespeak.english import count, sentence, series
from sidespeak.reading import effects, phrases
from sidespeak_rules.characters import companions, creation
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Feature, Ruleset, Use
from sidespeak_rules.state.sheet import UNSORTED, Sheet


@dataclass(frozen=True)
class Page:
    rows: Callable[[Ruleset], Iterable[Row]]
    words: str  # what else people call it, split by commas
    settings: Sequence[str] = ()  # those that bear on it
    needs: Feature | None = None


def to_try(command: str, does: str) -> Row:
    return line(Command(command), f" {does}")


def _either(rules: Ruleset, use: Use) -> str:
    return series(rules.skills_for(use), "or") or "the dice alone"


def start(rules: Ruleset) -> list[Row]:
    rows = [
        to_try("/roll", f"rolls four Fudge dice, anywhere. Try {rules.first_attack} vs Fair, or 4dF+2."),
        to_try("/character create", "makes your character in a few forms."),
        to_try("/attack", "rolls both sides. Whoever is hit answers on the card."),
        to_try("/invoke", "spends a fate point or a free tag for +2 or a reroll."),
    ]
    if rules.has("magic"):
        rows.append(to_try("/cast", "works a spell, if you are a magus."))
    return [
        *rows,
        to_try("/status", "shows what waits on you, and what you missed."),
        to_try("/undo", "takes back a slip."),
    ]


def _dice(rules: Ruleset) -> Iterator[Row]:
    yield line("Each of four dice is -1, 0 or +1. Add your skill: that is your effort. A skill you lack is Mediocre.")
    yield line("Meet a difficulty to succeed; what you have to spare is your shifts. A tie with a person is a draw.")
    examples = f"{rules.first_attack}+1, Good, +3 vs 2, 4dF-1, 6dFk4, 5dFkl4, d6-d6 and 1d20"
    yield to_try("/roll", f"reads {examples}; a comment follows #.")
    yield to_try("/odds", "counts your exact chances before you commit.")


def _ladder(rules: Ruleset) -> Iterator[Row]:
    yield from (row(f"{rank:+}", ladder.word(rank)) for rank in range(ladder.LEGENDARY, ladder.ABYSMAL - 1, -1))
    yield from _ordinary_people(rules)


def _ordinary_people(rules: Ruleset) -> list[Row]:
    return [row("Ordinary people", rules.ordinary_people)] if rules.ordinary_people else []


def _skills(rules: Ruleset) -> Iterator[Row]:
    yield from (row(skill, purpose or " ".join(_roles(rules, skill))) for skill, purpose in rules.skills.items())
    yield from _ordinary_people(rules)
    yield aside("Give /help a skill as its topic for what the rules use it for.")


_USES: dict[Use, str] = {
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
    return _USES.get(use, use)


def _roles(rules: Ruleset, skill: str) -> Iterator[str]:
    if attack := rules.attacks.get(skill):
        yield f"It attacks {attack.track}, and is met by {series(attack.defences, 'or')}."
    if against := [name for name, each in rules.attacks.items() if skill in each.defences]:
        yield f"It defends against {series(against)}."
    for name, track in rules.tracks.items():
        if track.skill == skill and track.more_at:
            yield f"It adds a {name} box at {series(map(ladder.word, track.more_at))}."
    if kinds := [kind for kind, each in rules.conflicts.items() if each.initiative == skill]:
        yield f"It orders the turns of a {series(kinds, 'or')} conflict."
    if uses := [words for use, words in _USES.items() if skill in rules.skills_for(use)]:
        yield f"It counts for {series(uses)}."


def skill_rows(rules: Ruleset, skill: str) -> list[Row]:
    said = [*filter(None, [rules.skills[skill]]), *_roles(rules, skill)]
    return [*(line(sentence(each)) for each in said), to_try(f"/roll what:{skill}", "rolls it.")]


def _time(_rules: Ruleset) -> list[Row]:
    return [
        line(" → ".join(ladder.TIME)),
        to_try("/roll time:", "gives a task its usual time. One shift buys one step faster."),
        line("With the GM's leave, a miss by up to 4 succeeds by taking a step longer for each point."),
        to_try("/recover consequence:", "treats a friend's, once. Its rest is a step shorter, or two with spin."),
    ]


def _fate_points(_rules: Ruleset) -> Iterator[Row]:
    yield line("After a roll, a fate point invokes an aspect for +2 or a reroll. Each aspect counts once on a roll.")
    yield line("With no aspect, a point is +1. Pay to tag an opponent's aspect and the point goes to them.")
    yield to_try("/invoke effect:story", "invokes an aspect to change the story, with no roll.")
    yield to_try("/compel", "pays a point to whoever accepts. Refusing costs one, and the GM may raise to 2, then 3.")


def _free_tags(rules: Ruleset) -> Iterator[Row]:
    yield line("Place, uncover or declare an aspect, and you or an ally can tag it once for free in this scene.")
    limit = {
        "per-player": "any number of free tags, but only one from each player. A second costs a point",
        "one": "one free tag. Any other tag on it costs a point",
        "any": "any number of free tags, whoever earned them",
    }
    yield line(f"One roll can take {limit[rules.free_tags]}.")
    yield line("An aspect placed with under 3 shifts is fragile: one tag, and it is gone.")
    yield line(Command("/maneuver"), ", ", Command("/assess"), " and ", Command("/declare"), " each earn one.")


def _stress(rules: Ruleset) -> Iterator[Row]:
    for name, track in rules.tracks.items():
        more = f", and one more at {series(map(ladder.word, track.more_at))} {track.skill}" if track.more_at else ""
        yield row(name, f"{count(track.boxes, 'box', 'boxes')}{more}.")
    yield line("A hit of 3 goes in box 3, or in the first free box above it.")
    if rules.harm == "absorb":
        yield line("With no box for it you are taken out, unless consequences bring it down.")
        yield line(f"{ruleset_view.harm_text(rules).capitalize()}. One forced by a stunt absorbs nothing.")
    else:
        yield line("Or take a consequence, which cancels the whole hit, whatever its size. With no box, you must.")
        yield line(f"It fills your lowest empty slot: {series(rules.consequences, 'then')}. With none, you are out.")
    healing = {
        "mild": "A mild consequence does too.",
        "moderate": "A moderate one needs six hours' rest.",
        "severe": "A severe one needs days.",
        "extreme": "An extreme one stays until the GM clears it.",
    }
    yield line(" ".join(["Stress clears with the scene.", *(healing[each] for each in rules.consequences)]))
    yield to_try("/concede", "offers terms before a hit lands.")
    yield to_try(
        "/recover", f"gives first aid, with {series(rules.skills_for('first-aid'), 'or') or 'a skill that you name'}."
    )


def _conflicts(rules: Ruleset) -> Iterator[Row]:
    yield to_try("/attack", "rolls your skill against their defence. Win, and the margin is the hit.")
    for skill, attack in rules.attacks.items():
        reach = "" if attack.range is None else f", range {attack.range}"
        yield row(skill, f"{attack.track}{reach}; met by {series(attack.defences, 'or')}")
    for kind, rule in rules.conflicts.items():
        order = f", and turns go by {rule.initiative}" if rule.initiative else ""
        yield aside(f"A {kind} conflict is about {rule.track}{order}.")
    yield line("On your turn the board calls you, with a button for each action. Settling it passes your turn.")
    yield to_try("/defend full:true", "gives up your action for +2 on every defence in the exchange.")
    yield to_try(
        "/move", f"crosses one zone for -1 and its border, or sprints further with {_either(rules, 'sprint')}."
    )
    yield to_try("/spin", "follows a defence that wins by 3: +1 or -1 on the very next action.")


def _blocks(rules: Ruleset) -> Iterator[Row]:
    yield to_try("/block", "protects someone or prevents an action, at its effort, for the rest of the exchange.")
    if rules.has("counterattack"):
        yield line("When an attack on your ward falls 3 or 4 short of your block, a fate point buys a counterattack.")
        yield line("At 5 or more short, the counterattack is free.")
    else:
        yield line("In these rules a block earns no counterattack.")


def _followers(rules: Ruleset) -> Iterator[Row]:
    yield line("Minions roll once as a group: +1 for two or three, +2 from four, +3 from seven, +4 from ten.")
    yield line("Stress spills from one into the next. Attached to a leader, they add that bonus and are hit first.")
    if rules.companions == "reloaded":
        yield line("An attached companion gives +1 in its skills, lends a better rating, and can take a whole hit.")
    else:
        yield line("An attached companion gives +1 in one kind of conflict, its scope.")
        yield line("It has no boxes. Losing it for the scene cancels one hit, like a further consequence.")
    yield line("For a companion to act alone costs its leader a fate point, once a scene, unless it is Independent.")
    yield to_try("/character companion", "builds or changes one of yours, for the GM to approve.")
    if rules.companions == "reloaded":
        yield line(
            f"Each step of quality, and each of two stunts, is an advance. So are {series(companions.ADVANCES)}."
        )


def _magic(rules: Ruleset) -> Iterator[Row]:
    yield row(
        "It can", "make a person, a thing or a place better or worse at what it does: a surer blade, thicker ice."
    )
    yield row("It can't", "make something from nothing, throw fire, move anyone in an instant or boost a casting roll.")
    apart = ", at -1 when they differ by 2 or more" if rules.skills_for("casting")[1:] else ""
    yield to_try("/cast", f"rolls {_either(rules, 'casting')}{apart}, and uses up a prepared piece.")
    yield line(
        f"A person resists with {_either(rules, 'resist-magic')}; a place is Fair. "
        "The difference is the bonus or the penalty."
    )
    yield line("On a person it lasts one roll, and each further roll costs 1 of its size.")
    yield to_try("/dispel", "ends one on a place, once its task is done.")
    yield to_try("/prepare", "readies a piece, outside a conflict.")
    lore = _either(rules, "preparing")
    yield row("A physical magus", f"paints or carves: up to {lore} pieces, then more at a fate point each.")
    yield row("A somatic magus", "sings or dances: half as many, and can cast with none for a fate point.")
    yield line(f"Either talent costs {rules.creation.magus_refresh} refresh.")


def _wild_talents(_rules: Ruleset) -> Iterator[Row]:
    yield line("A Wild Talent is one inborn power, such as breathing water or hearing the dead. It is an aspect.")
    yield to_try("/invoke", "takes +2 or a reroll from it wherever the power would help.")
    yield to_try("/invoke effect:story", "sets the power itself off, for a fate point.")
    yield line("Most have a side effect, which the GM can compel. It costs no refresh, and nothing is prepared.")


def _gear(rules: Ruleset) -> Iterator[Row]:
    yield from (row(item.name, ", ".join(phrases.gear_traits(item))) for item in rules.gear)
    if rules.has("gear-dice"):
        yield line(
            f"One weapon's dice go on attacks with it, and your best armor's on defence of {rules.bodily_track}."
        )
    else:
        yield line("Gear adds no dice. A weapon brings its skill, and its range in zones.")
    yield line(f"Anything else is yours to name. Give it numbers like {phrases.gear_example(rules)}.")
    yield line("Its brackets take any effect that a stunt does, and a number of uses.")
    yield to_try("/character give", "hands an item of yours to someone, once the GM agrees.")


def _tinkering(rules: Ruleset) -> Iterator[Row]:
    yield line("Tinkering is science and no magic: clockwork far ahead of its day.")
    limit = series(rules.skills_for("toys"))
    toys = f"as many toys as {'the lower of ' if rules.skills_for('toys')[1:] else ''}{limit}" if limit else "toys"
    yield line(f"A tinkerer pays {rules.settings.tinkerer_refresh} refresh, and starts with {toys}.")
    yield line("Mark a device of your own with (toy).")
    if rules.skills_for("alarm") and rules.skills_for("sneak"):
        yield to_try(
            "/alarm set", f"stores a roll of {_either(rules, 'alarm')} that {_either(rules, 'sneak')} must beat."
        )


def _languages(rules: Ruleset) -> Iterator[Row]:
    if free := rules.free_languages:
        if free.everyone:
            yield line(f"Everyone speaks {series(free.everyone)}.")
        named = series(f"{people}: {tongue}" for people, tongue in free.peoples.items())
        yield line(f"You also speak your own people's tongue{f' ({named})' if named else ''}.")
    else:
        yield line("The first language on your sheet is your own.")
    if rules.skills_for("languages"):
        yield line(f"Each rank of {_either(rules, 'languages')} allows one more.")


def _creation(rules: Ruleset) -> Iterator[Row]:
    own = rules.creation
    phases = series(
        f"{room} {'of any kind' if phase == UNSORTED else f'for {phase}'}" for phase, room in own.aspects.items()
    )
    yield row("Aspects", f"{phases}.")
    if own.shape == "columns":
        rule = f"a skill costs its rank, {ladder.word(own.cap)} at most. No rank holds more than the one below"
        yield row("Skills", f"{own.points} points; {rule}.")
    else:
        rooms = (f"{creation.room_at(rules, Sheet(''), rank)} {ladder.word(rank)}" for rank in range(own.cap, 0, -1))
        yield row("Skills", f"a pyramid of {series(rooms)}. Fewer is allowed.")
    prices = [f"{own.magus_refresh} for a magus"] if rules.has("magic") else []
    if rules.has("toys"):
        prices.append(f"{rules.settings.tinkerer_refresh} for a tinkerer")
    yield row("Refresh", f"{own.refresh}{f', less {series(prices)}' if prices else ''}.")
    yield to_try("/character create", "adds it all up as you go. /character import reads a file.")


def _stunts(rules: Ruleset) -> Iterator[Row]:
    if rules.stunts:
        yield to_try("/library", f"has {count(len(rules.stunts), 'stunt')}. A name alone puts one on a sheet.")
    yield line("Write your own as Name: what it does [effects], with ; between the effects.")
    yield line("What the bot can see applies by itself, such as when defending, or against a skill.")
    yield line("Other words, a price or a limit make it a button on the card. A second press gives it all back.")
    yield to_try("/stunt", "uses one that needs no roll. The option stunt presses its buttons before the dice.")
    for kind, forms in effects.kinds_of_form(rules).items():
        yield from (row(kind), aside(" · ".join(forms)))


def _advancement(rules: Ruleset) -> Iterator[Row]:
    if not rules.has("advances"):
        yield line("There are no Advances: the GM approves each change. A later aspect adds 1 to refresh.")
        yield to_try("/character edit", "sends the GM a before-and-after.")
        return
    keeps = ", and must keep the columns" if rules.creation.shape == "columns" else ""
    yield line(f"The GM awards Advances. A skill's next step costs its new rank{keeps}.")
    price = rules.creation.aspect_price
    yield line(
        f"A new aspect costs {price} and adds 1 to refresh. Rewording aspects and trading skills' ranks is free."
    )
    yield to_try("/advance", "shows what you can afford. Advances are spent when the GM approves.")


def _hazards(rules: Ruleset) -> Iterator[Row]:
    yield line("A hazard's hit is settled like any other, but armor is no help against it.")
    yield to_try("/hazard strike", "deals fixed stress, or rolls once against everyone. With repeat, in each exchange.")
    yield line("A defence with spin ends a rolled hazard for that victim.")
    skill = rules.tracks[rules.bodily_track].defence
    yield to_try("/hazard fall", f"forces a consequence, which a good roll{f' of {skill}' if skill else ''} lightens.")


def _vehicles(rules: Ruleset) -> Iterator[Row]:
    yield line("A vehicle has a hull, consequences, aspects and gear, and no turn of its own.")
    steering = f" with {_either(rules, 'steering')}" if rules.skills_for("steering") else ""
    yield to_try("/vehicle board", f"puts you aboard. The helm defends it{steering}, and settles its hits.")
    yield line("Anyone aboard fires its weapons with /attack, and may invoke on the helm's rolls.")
    yield to_try("/vehicle repair", "is the only way to clear its stress and its consequences.")
    yield line(
        "In each exchange of a chase, on foot too, the one who flees names a difficulty, and both ends roll against it."
    )
    yield line("A miss is that much stress to whoever makes it. The pursuer's shifts are stress to the one who flees.")
    yield to_try("/chase run", "names it, as do the buttons. A passenger may roll too, but not twice running.")
    yield line("The chase ends when one end is taken out or concedes.")


def _buying(rules: Ruleset) -> Iterator[Row]:
    if rules.skills_for("wealth"):
        yield to_try("/buy", f"needs no roll below your {_either(rules, 'wealth')}, and otherwise has one a scene.")
    yield to_try("/invent", "is against the item's cost, and 1 more for each improvement. You see the odds first.")
    yield line("Either goes on your sheet once the GM allows it.")


def _by_post(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/campaign pace", "sets a deadline. People then act in any order within an exchange.")
    yield line("At the deadline there is one reminder. Half as long again, and the GM is offered the decision.")
    yield to_try(
        "/orders", "lets hits that fit on your track settle while you sleep. You can take them back to invoke."
    )


def _scenes(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/scene prepare", "saves a scene in secret, and /adventure import a whole file of them.")
    yield to_try("/npc paste", "reads a stat block. With offstage, players know nothing of it until it enters.")
    yield line(Command("/scene list"), " and ", Command("/npc list"), " open scenes and bring NPCs on, by button.")
    yield to_try("/scene start with:", "in a thread splits the party. In a private thread the scene is a secret.")
    yield to_try("/scene aspect lasts:", "keeps an aspect for the game session or the campaign.")
    yield to_try("/call", "asks everyone in the scene for a roll.")


def _notes(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/note add", "keeps words or a picture. The GM's start secret, and a player's start open.")
    yield to_try("/note reveal", "hands one to the table, or to some characters.")
    yield to_try("/note list", "searches those that you know of.")
    yield to_try("/session recap", "tells what happened, scene by scene.")


def _this_game(rules: Ruleset) -> list[Row]:
    return [
        *ruleset_view.summary(rules),
        to_try("/campaign ruleset", "gives all of it as a file, for the GM to change."),
    ]


PAGES = {
    "Dice": Page(_dice, "rolling, fudge, shifts, effort, difficulty", ["bonus-dice"]),
    "Ladder": Page(_ladder, "ranks, ratings, adjectives, ordinary people"),
    "Skills": Page(_skills, "skill list"),
    "Time ladder": Page(_time, "time, how long"),
    "Fate points and aspects": Page(_fate_points, "fp, refresh, invoking, compels, reroll", ["tinkerer-refresh"]),
    "Free tags": Page(_free_tags, "tagging, maneuvers, fragile, sticky, assessing, declaring", ["consequence-tag"]),
    "Stress and consequences": Page(
        _stress,
        "damage, harm, wounds, hit, healing, first aid, taken out, boxes, tracks, "
        "death, rest, medicine, mild, moderate, severe, extreme",
        ["stack-consequences", "consequence-tag"],
    ),
    "Conflicts": Page(
        _conflicts,
        "fight, fighting, combat, battle, attacks, attacking, defence, defense, initiative, turns, zones, dodge, range",
    ),
    "Blocks and counterattacks": Page(_blocks, "blocking, protect, guard"),
    "Minions and companions": Page(_followers, "minion, companion, followers, mooks, sidekick"),
    "Hazards and falls": Page(_hazards, "fire, poison, falling, traps, explosion"),
    "Vehicles and chases": Page(_vehicles, "ships, boats, cars, planes, helm, hull, crew, repairs, broadside, pursuit"),
    "Buying and inventing": Page(_buying, "money, shopping, cost, workshop"),
    "Magic": Page(_magic, "spell, spells, casting, magus, mage, pieces", ["half-lore"], "magic"),
    "Wild Talents": Page(_wild_talents, "talents, powers", needs="wild-talents"),
    "Gear": Page(_gear, "equipment, items, weapon, armor, armour, catalog", ["bonus-dice"]),
    "Tinkering": Page(
        _tinkering, "gear and tinkering, toys, gadgets, inventions, alarms", ["tinkerer-refresh"], "toys"
    ),
    "Languages": Page(_languages, "tongues"),
    "Making a character": Page(_creation, "creation, pyramid, columns, points, phases", ["tinkerer-refresh", "stunts"]),
    "Stunts": Page(_stunts, "effects, library", ["stunts"]),
    "Advancement": Page(_advancement, "advances, experience, xp, level"),
    "Scenes and preparation": Page(_scenes, "prep, adventures, split party, threads, off stage, stat block, gm"),
    "Notes and the recap": Page(_notes, "handouts, pictures, maps, journal, story, summary"),
    "Play by post": Page(_by_post, "deadlines, async, pbp"),
    "This game": Page(_this_game, "ruleset, rules, house rules, settings, sotc, islands"),
}
