"""What the notation for effects refuses, and what each refusal carries."""

import pytest

from sidespeak_rules.effect_notation import reading
from sidespeak_rules.effect_notation.reading import NoSuchLimit, SaidTwice, UnreadablePhrase
from sidespeak_rules.effect_notation.single_effect import NotPlainWords
from sidespeak_rules.effect_notation.vocabulary import NoSuchName, Vocabulary
from sidespeak_rules.facts import Refused
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.text import Blank, TooLong

NAMES = Vocabulary(["Art", "Mystic Lore"], ["Health"], ["mild"])


def read(line):
    return reading.read(NAMES, line.split("; "))


def refusal(line):
    with pytest.raises(Refused) as refused:
        read(line)
    return type(refused.value), *vars(refused.value).values()


@pytest.mark.parametrize(
    "phrase",
    [
        *("sings well", "Mystic Lore is fun", "+1 stress and Art", "+1 Art and fog", "Art and +1"),
        *("+1 Art AND", "+1 when", "+1 when and wet", "+1 when wet and when cold"),
        *("companion with 2 improvements", "vehicle with 2 advances"),
    ],
)
def test_a_phrase_that_means_nothing_is_given_back_as_typed(phrase):
    assert refusal(phrase) == (UnreadablePhrase, phrase)


@pytest.mark.parametrize(
    "line",
    [
        *("once per scene; 2 uses", "1 fp; 2 fp", "spin; 1 fp and spin", "an action; costs an action"),
        *("+1 once per scene 2 uses", "+1 for spin and spin", "+1 for 1 fp for 2 fp"),
        *("+1 for spin and spin once per scene", "+1 once per scene 2 uses for spin"),
        *("+1 once per scene when wet 2 uses", "+1 for spin when wet for spin"),
    ],
)
def test_nothing_has_two_limits_or_the_same_kind_of_price_twice(line):
    assert refusal(line) == (SaidTwice, line.split("; ")[-1])


@pytest.mark.parametrize("line", ["+1 when wet once per day", "+1 against sharks TWICE A WEEK"])
def test_a_limit_that_is_not_counted_does_not_pass_for_words(line):
    assert refusal(line) == (NoSuchLimit,)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("+1 when 2 zones away", "2 zones away"),
        ("+1 against Mystic Lore (old)", "Mystic Lore (old)"),
        ("can dive, swim", "dive, swim"),
        ("ignores fog [thick]", "fog [thick]"),
    ],
)
def test_judged_words_hold_no_digits_or_brackets(line, words):
    assert refusal(line) == (NotPlainWords, words)


@pytest.mark.parametrize(
    ("line", "kind", "typed"),
    [
        ("+1 Juggling", "skill", "Juggling"),
        ("Juggling instead of Art", "skill", "Juggling"),
        ("+1 Mystic Lore box", "track", "Mystic Lore"),
        ("Luck rolls down", "track", "Luck"),
        ("extra severe consequence", "consequence", "severe"),
        ("forces a severe consequence", "consequence", "severe"),
    ],
)
def test_a_name_must_be_one_of_the_games(line, kind, typed):
    assert refusal(line) == (NoSuchName, kind, typed)


@pytest.mark.parametrize(
    ("form", "what", "low", "high"),
    [
        ("+{} Art", "bonus", 1, 20),
        ("Art{:+} instead of any skill", "change to a rating", -20, 20),
        ("+{} Health boxes", "extra boxes", 1, 6),
        ("ignores {} of fog", "part that is ignored", 1, 20),
        ("{} steps slower", "number of steps", 1, 20),
        ("clears a Health box up to {}", "box", 1, 20),
        ("companion with {} advances", "budget", 0, 20),
        ("+{} advances", "budget", 1, 20),
        ("library at {}", "quality", -20, 20),
        ("+{} stress", "extra stress", 1, 20),
        ("{} dice", "number of bonus dice", 1, 10),
        ("{} uses", "number of uses", 1, 99),
        ("{} fate points", "cost", 1, 10),
    ],
)
def test_each_number_has_its_range(form, what, low, high):
    assert read(form.format(low)) != read(form.format(high))
    for number in [high + 1, low - 1] if low else [high + 1]:
        assert refusal(form.format(number)) == (OutOfRange, what, number, low, high)


@pytest.mark.parametrize(
    ("one", "between", "what", "low"),
    [
        ("+1", "; ", "number of clauses", 0),
        ("requires A", "; ", "number of prerequisites", 0),
        ("+1", " and ", "number of effects in a clause", 1),
    ],
)
def test_a_stunt_holds_twelve_of_anything(one, between, what, low):
    most = read(between.join([one] * 12))
    assert len(most.every() or most.requires) == 12
    assert refusal(between.join([one] * 13)) == (OutOfRange, what, 13, low, 12)


def test_a_phrase_is_neither_blank_nor_too_long_and_nor_are_its_words():
    assert refusal(" ") == (Blank, "phrase")
    assert refusal("x" * 301) == (TooLong, "phrase", "x" * 301, 300)
    assert refusal("requires " + "x" * 61) == (TooLong, "stunt's name", "x" * 61, 60)
    assert refusal("can " + "x" * 101) == (TooLong, "condition", "x" * 101, 100)
