import pytest

from sidespeak_rules.engine.cards.settling import NotYoursToSettle
from sidespeak_rules.engine.cards.sides import Extras, NoSuchSkill
from sidespeak_rules.engine.fate_points import CannotPay
from sidespeak_rules.engine.people import IsOut, NotYours
from sidespeak_rules.extras import magic
from sidespeak_rules.extras.magic import Cast, Dispel, Prepare, SetDuration
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.maths import spell_formulas
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll import Term
from sidespeak_rules.text import Blank, NotThere, TooLong, key
from tests.support.rules import BRAN, GM, MIRA, MIRAS_PLAYER, OGRE, THREAD, item, sheet
from tests.support.rulesets import games_with, only_in

pytestmark = games_with("magic")


def cast(table, *args, caster=MIRA, thread=None, **how):
    return table.play(caster, Cast(caster, *args, **how), thread=thread).card


def enchant(table, *args, thread=None, **how):
    card = cast(table, *args, thread=thread, **how)
    table.play(GM, Accept(card), thread=thread)
    return card


def effort(table, who, skill, **how):
    return table[table.play(who, MakeRoll(who, skill, **how)).card].actor.total


@pytest.fixture
def painter(table):
    return table.pc(sheet("Ysolde", talents=["physical magus"], Art=3, Mystic_Lore=2))


@pytest.mark.parametrize(
    ("art", "lore", "skill", "total"),
    [
        (4, 3, "Art", 4),
        (4, 2, "Art", 3),
        (3, 4, "Mystic Lore", 4),
        (2, 4, "Mystic Lore", 3),
        (0, 5, "Mystic Lore", 4),
        (3, 3, "Art", 3),
    ],
)
def test_a_magus_rolls_the_better_skill_at_minus_one_if_either_is_two_ahead(table, art, lore, skill, total):
    table.arrange(MIRA, skills={"Art": art, "Mystic Lore": lore})
    side = table[cast(table, BRAN, "Weapons")].actor
    assert (side.skill, side.total) == (skill, total)


def test_a_magus_may_choose_the_lower_casting_skill_but_no_other(table):
    assert table[cast(table, BRAN, "Weapons", using="Mystic Lore")].actor.total == 3
    assert table.refused(NoSuchSkill, MIRA, Cast(MIRA, BRAN, "Weapons", using="Empathy")).skill == "Empathy"


def test_a_person_resists_with_resolve_and_the_margin_is_the_size(table):
    table.arrange(BRAN, skills={"Resolve": 1})
    card = cast(table, BRAN, "Weapons")
    defence = table[card].defence
    assert (defence.character, defence.name, defence.skill, table[card].difficulty) == (BRAN, "Bran", "Resolve", None)
    table.play(MIRA, Accept(card))
    assert table[BRAN].spells == [Spell(card=card, caster=MIRA, size=3, skill="Weapons", known_to=None, rolls=1)]
    assert (table.fact(magic.SpellLanded).roll.id, table[card].verdict.result) == (card, "magic")
    assert [effort(table, BRAN, skill) for skill in ("Fists", "Weapons", "Weapons")] == [2, 6, 3]


def test_a_place_is_fair_and_its_spell_lasts_until_the_scene_ends(table):
    card = cast(table, None, "Weapons", "The Deck")
    assert answering.choices(table.seen(), table[card]) == [Accept(card)]
    table.play(MIRA, Accept(card))
    assert table.scene.spells == [
        Spell(card=card, caster=MIRA, size=2, skill="Weapons", known_to=None, place="The Deck")
    ]
    assert [effort(table, BRAN, "Weapons") for _ in range(2)] == [5, 5]
    table.play(GM, EndScene())
    assert effort(table, BRAN, "Weapons") == 3


def test_a_spell_on_a_place_ends_when_the_whole_party_rests(table):
    table.play(MIRA, Accept(cast(table, None, "Weapons", "The Deck")))
    table.play(GM, Rest("night", (BRAN,)))
    assert effort(table, BRAN, "Weapons") == 5
    table.play(GM, Rest("breather"))
    assert effort(table, BRAN, "Weapons") == 3


def test_a_spell_that_only_ties_fails_and_still_costs(table):
    card = cast(table, None, None, "The Deck", extras=Extras(modifier=-2))
    assert (table.stakes(card).waits, table.stakes(card).result, table.points(MIRA)) == (False, "failure", 4)
    assert table.stakes(cast(table, None, None, "The Deck", extras=Extras(modifier=-1))).waits


def test_a_spell_can_be_made_to_get_past_a_block(table):
    block = table.play(OGRE, Block(OGRE, "Fists", action="singing")).card
    assert table[cast(table, BRAN, "Weapons", extras=Extras(past=block))].shifts == 1


def test_a_hindrance_waits_on_its_victim(table):
    card = cast(table, OGRE, "Fists", hinder=True)
    table.refused(NotYoursToSettle, MIRA, Accept(card))
    assert answering.choices(table.seen(), table[card]) == [Accept(card), *(SetDuration(card, n) for n in (2, 3, 4))]
    table.play(OGRE, Accept(card))
    assert effort(table, OGRE, "Fists") == -1


def test_each_further_roll_costs_one_of_the_size(table):
    enchant(table, BRAN, "Weapons", rolls=3)
    assert [effort(table, BRAN, "Weapons") for _ in range(4)] == [5, 5, 5, 3]


def test_a_duration_is_cut_to_what_the_result_allows(table):
    enchant(table, BRAN, "Weapons", rolls=20)
    assert [(spell.size, spell.rolls) for spell in table[BRAN].spells] == [(1, 4)]


def test_the_caster_of_a_boost_settles_it_by_choosing_its_length(table):
    card = cast(table, BRAN, "Weapons", rolls=2)
    assert answering.choices(table.seen(), table[card]) == [SetDuration(card, n, settle=True) for n in (2, 1, 3, 4)]
    table.play(MIRA, SetDuration(card, 4, settle=True))
    assert [(spell.size, spell.rolls) for spell in table[BRAN].spells] == [(1, 4)]


def test_only_the_caster_trades_size_for_length_and_within_the_result(table):
    card = cast(table, BRAN, "Weapons", hinder=True)
    assert table.refused(magic.CastersChoice, BRAN, SetDuration(card, 2)).caster.id == MIRA
    for rolls in (0, 5):
        refusal = table.refused(magic.LastsAtMost, MIRA, SetDuration(card, rolls))
        assert (refusal.result, refusal.rolls) == (4, rolls)
    table.play(MIRA, SetDuration(card, 1))
    table.play(MIRA, SetDuration(card, 2))
    (changed,) = table.last.events
    assert (changed.card, changed.fact.by) == (card, (magic.DurationSet(table[MIRA], 2),))
    table.play(BRAN, Accept(card))
    assert [(spell.size, spell.rolls) for spell in table[BRAN].spells] == [(-3, 2)]


def test_only_a_spell_on_a_person_has_a_length_to_trade(table):
    table.refused(magic.NoTradeForAPlace, MIRA, Cast(MIRA, place="The Deck", rolls=2))
    table.refused(magic.NoTradeForAPlace, MIRA, SetDuration(cast(table, place="The Deck"), 1))
    table.refused(magic.NoTradeForAPlace, BRAN, SetDuration(table.attack(BRAN, OGRE, by=2), 1))


def test_a_casting_must_be_whole(table):
    table.refused(magic.SpellNeedsASkill, MIRA, Cast(MIRA, BRAN))
    table.refused(NoSuchSkill, MIRA, Cast(MIRA, BRAN, "Juggling"))
    assert table.refused(Blank, MIRA, Cast(MIRA)).what == "place"
    table.refused(TooLong, MIRA, Cast(MIRA, place="x" * 101))
    refusal = table.refused(OutOfRange, MIRA, Cast(MIRA, BRAN, "Guns", rolls=0))
    assert vars(refusal) == {"what": "number of rolls", "number": 0, "low": 1, "high": 20}


def test_only_ones_own_magus_who_is_standing_works_magic(table):
    assert table.refused(magic.NotAMagus, BRAN, Cast(BRAN, place="The Deck")).character.id == BRAN
    table.refused(magic.NotAMagus, BRAN, Prepare(BRAN, "A Jig"))
    table.refused(NotYours, BRAN, Cast(MIRA, place="The Deck"))
    table.arrange(MIRA, wounds=Wounds(taken_out=True))
    table.refused(IsOut, MIRA, Cast(MIRA, place="The Deck"))


def test_a_casting_uses_the_oldest_piece_unless_one_is_named(table):
    table.arrange(MIRA, pieces=["Hymn", "Jig", "Dirge"])
    card = cast(table, place="The Deck", piece=key("jig"))
    assert (table.fact(magic.PieceUsed), table.notes(card)) == (magic.PieceUsed(table[MIRA], "Jig"), ["piece-used"])
    cast(table, place="The Deck")
    assert (table[MIRA].pieces, table.points(MIRA)) == (["Dirge"], 5)
    table.refused(NotThere, MIRA, Cast(MIRA, place="The Deck", piece=key("Hymn")))


def test_a_somatic_magus_casts_with_no_piece_for_a_fate_point(table):
    table.arrange(MIRA, fate_points=1)
    cast(table, place="The Deck")
    assert (table.points(MIRA), table.fact(magic.CastUnprepared).magus.id) == (0, MIRA)
    refusal = table.refused(CannotPay, MIRA, Cast(MIRA, place="The Deck"))
    assert refusal.bought == magic.CastUnprepared(table[MIRA])


def test_a_physical_magus_cannot_cast_without_a_piece(table, painter):
    assert table.refused(magic.NoPiece, painter, Cast(painter, place="The Deck")).magus.id == painter


def test_a_physical_magus_prepares_up_to_mystic_lore_free_and_more_for_a_point_each(table, painter):
    table.play(painter, Prepare(painter, " Red  Fox "))
    assert table.fact(magic.Prepared) == magic.Prepared(table[painter], "Red Fox", paid=False)
    table.play(painter, Prepare(painter, "Heron", pay=True))
    refusal = table.refused(magic.NoFreePreparation, painter, Prepare(painter, "Wave"))
    assert (refusal.magus.id, refusal.can_pay, table.points(painter)) == (painter, True, 5)
    assert table.options(painter, Prepare) == [Prepare(painter, pay=True)]
    table.play(painter, Prepare(painter, "Wave", pay=True))
    assert table.fact(magic.Prepared).paid
    assert (table[painter].pieces, table.points(painter)) == (["Red Fox", "Heron", "Wave"], 4)
    table.arrange(painter, fate_points=0)
    assert table.refused(CannotPay, painter, Prepare(painter, "Moon", pay=True)).bought.piece == "Moon"


@pytest.mark.parametrize(("half_lore", "free"), [("up", 2), ("down", 1)])
def test_a_somatic_magus_prepares_half_as_many_and_can_buy_no_more(table, half_lore, free):
    table.settings(half_lore=half_lore)
    for _ in range(free):
        table.play(MIRA, Prepare(MIRA, "Hymn"))
    assert table.refused(magic.NoFreePreparation, MIRA, Prepare(MIRA, "Jig", pay=True)).can_pay is False


def test_free_pieces_follow_mystic_lore():
    lores = range(-1, 6)
    assert [spell_formulas.free_pieces(lore, somatic=False, round_up=True) for lore in lores] == [0, 0, 1, 2, 3, 4, 5]
    assert [spell_formulas.free_pieces(lore, somatic=True, round_up=True) for lore in lores] == [0, 0, 1, 1, 2, 2, 3]
    assert [spell_formulas.free_pieces(lore, somatic=True, round_up=False) for lore in lores] == [0, 0, 0, 1, 1, 2, 2]


def test_nobody_prepares_in_a_conflict_or_without_a_name_or_past_the_limit(table):
    assert table.refused(Blank, MIRA, Prepare(MIRA)).what == "piece"
    table.arrange(MIRA, pieces=["Hymn"] * 25)
    assert table.refused(NoRoom, MIRA, Prepare(MIRA, "Jig")).things == "prepared pieces"
    table.play(GM, StartConflict())
    table.refused(magic.NotInAConflict, MIRA, Prepare(MIRA, "Jig"))


def test_what_an_npc_prepares_is_told_to_the_gm_alone(table):
    witch = table.npc(sheet("Witch", talents=["somatic magus"], Mystic_Lore=2))
    assert [event.audience for event in table.play(GM, Prepare(witch, "Curse"))] == [()]


def test_of_several_spells_the_best_boost_and_worst_hindrance_apply_and_all_are_spent(table):
    for hinder, modifier in ((False, 0), (False, -2), (True, -1), (True, -3)):
        enchant(table, BRAN, "Weapons", hinder=hinder, extras=Extras(modifier=modifier))
    terms = table[table.play(BRAN, MakeRoll(BRAN, "Weapons")).card].actor.terms
    assert terms[1:] == [Term("spell", 4, "Mira"), Term("spell", -3, "Mira")]
    assert effort(table, BRAN, "Weapons") == 3
    assert (spell_formulas.strongest([]), spell_formulas.strongest([1]), spell_formulas.strongest([-1])) == (
        [],
        [1],
        [-1],
    )


def test_no_spell_boosts_a_casting_or_is_used_up_by_one_but_a_hindrance_applies(table):
    enchant(table, MIRA, "Art")
    enchant(table, MIRA, "Art", hinder=True, extras=Extras(modifier=-3))
    assert table[cast(table, place="The Deck")].actor.total == 3
    assert effort(table, MIRA, "Art") == 8


def test_a_spell_on_a_person_outlasts_the_scene_until_its_rolls_are_used(table):
    enchant(table, BRAN, "Weapons")
    enchant(table, BRAN, "Fists")
    effort(table, BRAN, "Fists")
    table.play(GM, EndScene())
    assert [spell.skill for spell in table[BRAN].spells] == ["Weapons"]


def test_one_person_holds_twenty_five_live_spells(table):
    live = Spell(card=1, caster=MIRA, size=1, skill="Guns", known_to=None, rolls=1)
    spent = Spell(card=1, caster=MIRA, size=1, skill="Guns", known_to=None, rolls=1, spent_on=[2])
    table.arrange(BRAN, spells=[spent, *[live] * 24])
    enchant(table, BRAN, "Weapons")
    assert table.refused(NoRoom, MIRA, Accept(cast(table, BRAN, "Weapons"))).things == "spells in one place"


def test_a_caster_ends_their_own_spells_and_the_gm_anyones(table, painter):
    table.arrange(painter, pieces=["Fox"])
    enchant(table, BRAN, "Weapons")
    enchant(table, BRAN, "Fists", caster=painter)
    assert table.refused(magic.NoSpellOfYours, BRAN, Dispel(BRAN)).on.id == BRAN
    assert table.options(MIRA, Dispel) == [Dispel(BRAN)]
    table.play(MIRA, Dispel(BRAN))
    assert (table.fact(magic.Dispelled).on.id, [spell.skill for spell in table[BRAN].spells]) == (BRAN, ["Fists"])
    table.play(GM, Dispel(BRAN))
    assert table[BRAN].spells == []


def test_a_spent_spell_and_one_whose_caster_has_gone_are_not_a_players_to_end(table):
    witch = table.npc(sheet("Witch", talents=["somatic magus"], Art=2))
    enchant(table, BRAN, "Guns", caster=witch)
    table.play(GM, RemoveNpc(witch))
    enchant(table, BRAN, "Weapons")
    effort(table, BRAN, "Weapons")
    table.refused(magic.NoSpellOfYours, MIRA, Dispel(BRAN))


def test_dispelling_one_place_leaves_the_others(table):
    enchant(table, place="The Deck")
    enchant(table, place="The Hold")
    assert table.options(MIRA, Dispel) == [Dispel(place=key("The Deck")), Dispel(place=key("The Hold"))]
    table.play(MIRA, Dispel(place=key("The Hold")))
    assert (table.fact(magic.Dispelled).on, magic.enchanted_places(table.seen())) == ("The Hold", ["The Deck"])


def test_a_spell_from_a_private_thread_is_known_only_there_even_as_it_ends(table):
    enchant(table, None, "Weapons", "The Crypt", thread=THREAD)
    assert (magic.enchanted_places(table.seen(BRAN)), effort(table, BRAN, "Weapons")) == ([], 3)
    table.refused(NotThere, BRAN, Dispel(place=key("The Crypt")))
    enchant(table, None, "Weapons", "The Crypt")
    (event,) = table.play(MIRA, Dispel(place=key("The Crypt")))
    assert event.audience == (MIRAS_PLAYER, THREAD)


def test_a_magus_is_offered_a_boost_for_each_friend_and_a_hindrance_for_each_foe(table):
    table.arrange(OGRE, last_skill="Might")
    assert Cast(MIRA, BRAN, item=key("Sword")) in table.options(MIRA, Cast)
    assert [each for each in table.options(MIRA, Cast, Prepare) if not getattr(each, "item", None)] == [
        Prepare(MIRA),
        Cast(MIRA),
        Cast(MIRA, BRAN, "Weapons"),
        Cast(MIRA, MIRA, "Weapons"),
        Cast(MIRA, OGRE, "Might", hinder=True),
    ]
    assert table.options(BRAN, Cast, Prepare) == []


@only_in("islands")
def test_a_spell_on_an_item_that_helps_one_skill_is_on_that_skill_and_with_two_it_must_be_named(table):
    table.arrange(BRAN, gear=[item("Spyglass", "+1 Alertness"), item("Kit", "+1 Art; +1 Might")])
    stake = table[cast(table, BRAN, item=key("Spyglass"))].stake
    assert (stake.item, stake.skill) == ("Spyglass", "Alertness")
    table.refused(magic.SpellNeedsASkill, MIRA, Cast(MIRA, BRAN, item=key("Kit")))
    table.refused(NotThere, MIRA, Cast(MIRA, place="Quay", item=key("Kit")))


@only_in("islands")
def test_a_foes_first_item_is_offered_for_a_hindrance_once_it_has_been_seen(table):
    def on_the_ogres():
        return [each for each in table.options(MIRA, Cast) if each.item and each.target == OGRE]

    table.arrange(OGRE, gear=["Sword", "Dagger"])
    assert (on_the_ogres(), len(magic.enchantable(table.seen(), table[OGRE]))) == ([], 2)
    for weapon in ("Sword", "Dagger"):
        table.attack(OGRE, BRAN, weapon=key(weapon))
    assert on_the_ogres() == [Cast(MIRA, OGRE, hinder=True, item=key("Sword"))]
