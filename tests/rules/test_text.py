import pytest

from sidespeak_rules import limits, text


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("  Ship’s \n\t Cantor ", "Ship's Cantor"),
        ("„Ahoy” ‘there‚ “you", '"Ahoy" \'there\' "you'),
        ("A\x00B\x1fC\x7fD\u200bE\u202eF\u2066G\ufeff", "ABCDEFG"),
        ("Cafe\u0301", "Caf\xe9"),
        ("\ud83d\ude00 \ud83d", "\U0001f600 \ufffd"),
    ],
    ids=["spaces", "quotes", "unprintables", "accents", "surrogates"],
)
def test_words_are_tidied_to_one_printable_line(typed, tidied):
    assert text.tidy(typed) == tidied


def test_words_that_are_saved_are_neither_blank_nor_too_long():
    assert (text.clean(" abc ", "name", 3), text.clean_if_any("", "name", 3)) == ("abc", "")
    with pytest.raises(text.Blank) as blank:
        text.clean_if_any(" \x00", "name", 3)
    with pytest.raises(text.TooLong) as long:
        text.clean_if_any(" abcd", "name", 3)
    assert (blank.value.what, vars(long.value)) == ("name", {"what": "name", "text": "abcd", "limit": 3})


def test_names_are_alike_whatever_their_case_accents_spacing_and_punctuation():
    assert (text.fold("Dr. Von Násty 2"), text.fold("STRAßE"), text.fold("A\u036f")) == ("drvonnasty2", "strasse", "a")
    assert (text.among("ogre!", ["Bran", "Ogre"]), text.among("Ogres", ["Ogre"])) == (True, False)
    assert text.fold("x" * 500) == "x" * 400


@pytest.mark.parametrize(("one", "other"), [("कु", "कू"), ("कि", "की"), ("Wolf 🐺", "Wolf 🐉"), ("???", "!!!")])
def test_vowel_signs_and_pictures_tell_names_apart_and_so_does_punctuation_alone(one, other):
    assert text.fold(one) != text.fold(other)


def test_a_key_finds_its_name_in_any_spelling_and_never_changes():
    assert (text.key("SWORD"), text.keyed(text.key("net!"), ["Sword", "Net"], str)) == (2598749967, "Net")
    with pytest.raises(text.NotThere):
        text.keyed(None, ["Sword"], str)


def test_a_range_includes_its_ends_and_a_limit_is_the_most_that_is_held():
    assert (limits.within(1, "rank", 1, 3), limits.within(3, "rank", 1, 3)) == (1, 3)
    limits.room_for(1, "zones", 2)
    with pytest.raises(limits.OutOfRange) as out:
        limits.within(4, "rank", 1, 3)
    with pytest.raises(limits.NoRoom) as full:
        limits.room_for(2, "zones", 2)
    assert vars(out.value) == {"what": "rank", "number": 4, "low": 1, "high": 3}
    assert vars(full.value) == {"things": "zones", "limit": 2}


def test_a_longer_text_keeps_its_lines_and_its_limit():
    assert text.clean_lines(" One \r\n\n\n Two \n", "note", 8) == "One\n\nTwo"
    with pytest.raises(text.TooLong) as refusal:
        text.clean_lines(" One\nTwo ", "note", 6)
    assert vars(refusal.value) == {"what": "note", "text": "One\nTwo", "limit": 6}
