import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidespeak.formats.typed import dice_notation, rungs
from sidespeak_rules import Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets import ISLANDS


@given(st.integers(-50, 50))
def test_every_rung_reads_back(rank):
    assert rungs.read(ladder.rung(rank)) == rungs.read(f"{rank:+}") == rank


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", "4dF"),
        ("dF", "4dF"),
        ("-1", "4dF - 1"),
        ("4DF –2", "4dF - 2"),
        ("4d3-8", "4d3 - 8"),
        ("d6-d6", "1d6 - 1d6"),
        ("1d20", "1d20"),
        ("d%", "1d100"),
        ("2d20kh1", "2d20k1"),
        ("dF-dF", "4dF - 4dF"),
        ("--2", "4dF + 2"),
        ("art", "4dF + Art"),
        ("Sleight-of-Hand", "4dF + Sleight of Hand"),
        ("lore -1", "4dF + Mystic Lore - 1"),
        ("4dF Weapons", "4dF + Weapons"),
        ("Weapons-d6", "4dF - 1d6 + Weapons"),
        ("Deceit", "4dF + Deceit"),
        ("Weapons+1", "4dF + Weapons + 1"),
        ("Weapons VS. fair", "4dF + Weapons vs Fair (+2)"),
        ("+2vs-1 !why # not", "4dF + 2 vs Poor (-1)"),
        ("4dFate", "4dF"),
        ("4dfudge+2", "4dF + 2"),
        ("6dFatek4", "6dFk4"),
        ("Good +3", "4dF + 3"),
        ("good 3", "4dF + 3"),
        ("4dF + Good (+3) + 2 vs Fair (+2)", "4dF + 3 + 2 vs Fair (+2)"),
        ("Good+1", "4dF + 3 + 1"),
        ("Good +3d6", "3d6 + 3"),
        ("Poor -1", "4dF - 1"),
        ("4dF+3+Stealth", "4dF + Stealth + 3"),
        ("4dF+3 # Stealth", "4dF + 3"),
        ("+3 # 2d6 of them", "4dF + 3"),
        ("4dF+1#sneaking!", "4dF + 1"),
    ],
)
def test_what_people_type(typed, read):
    assert str(dice_notation.read(ISLANDS, typed)) == read


@pytest.mark.parametrize(
    "typed",
    [
        "4dF+",
        "3 4",
        "1.5",
        "4dF*2",
        "Guns+Art",
        "-Guns",
        "0dF",
        "4dFk5",
        "d0",
        "vs",
        "2 vs 3 vs 4",
        "2 vs 1 2",
        "4dF+2 to hit",
        "60dF+60dF",
        "+2 vs Good +1",
    ],
)
def test_nothing_is_dropped_in_silence(typed):
    with pytest.raises(Refused):
        dice_notation.read(ISLANDS, typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3d6!+2", "exploding"),
        ("d6!", "exploding"),
        ("4d6k3!>4", "exploding"),
        ("3d6 ! −2", "exploding"),
        ("3#4dF+1", "can't repeat"),
        ("3 # d20", "can't repeat"),
        ("2#Weapons", "can't repeat"),
        ("4dF#+2", "“+2” comes after the #"),
        ("4dF+3 Stealth", "+ or - before “Stealth”"),
        ("+3 Good", "before “Good”"),
        ("1d20+4 ath", "before “ath”"),
        ("1d20 ath", "before “ath”"),
        ("d6-d6+Weapons", "Weapons is a skill"),
        ("Fair+2", "Fair alone for +2, or +4"),
        ("Good (+2)", "Good is +3"),
        ("+ - 0 +", "already rolled"),
        ("+ − + 0", "already rolled"),
        ("[+][-][0][0]", "already rolled"),
        ("++00 +3", "already rolled"),
        ("0000", "already rolled"),
        ("++-+3", "can't read"),
        ("Shoot+1", "use Guns or Archery"),
    ],
)
def test_a_roll_that_would_be_half_read_is_refused(typed, cause):
    with pytest.raises(Refused) as refused:
        dice_notation.read(ISLANDS, typed)
    assert cause in str(refused.value)


@given(st.integers(-50, 50))
def test_a_rung_as_cards_print_it_is_rolled_at_its_rank(rank):
    assert [value for _, value in dice_notation.read(ISLANDS, ladder.rung(rank)).numbers] == [rank]


PIECES = [
    "4dF",
    "d6",
    "dF",
    "k",
    "l",
    "2",
    "10",
    "+",
    "-",
    "−",
    " ",
    "vs",
    "Fair",
    "Guns",
    "#",
    "!",
    "ate",
    "(",
    ")",
    "%",
    "²",
    "٣",
    "ſ",
    "İ",
]


@given(st.one_of(st.text(max_size=250), st.lists(st.sampled_from(PIECES), max_size=8).map("".join)))
def test_any_text_is_refused_or_read_and_its_reading_reads_the_same(typed):
    try:
        read = dice_notation.read(ISLANDS, typed)
    except Refused:
        return
    assert str(dice_notation.read(ISLANDS, str(read))) == str(read)


@pytest.mark.parametrize("prefix", ["!r ", "!roll ", "/r ", "/roll ", "/roll what:", ".r ", "!R ", "!fate "])
def test_another_bots_command_before_a_roll_is_left_out(prefix):
    assert dice_notation.read(ISLANDS, f"{prefix}4dF+4 # up") == dice_notation.read(ISLANDS, "4dF+4 # up")


@pytest.mark.parametrize("typed", ["!4dF+4", "!Stealth", "!dice 4dF+4", "#4dF+4", "# +2"])
def test_a_roll_that_would_all_be_taken_for_a_comment_is_refused(typed):
    with pytest.raises(Refused, match="comment"):
        dice_notation.read(ISLANDS, typed)
