from dataclasses import FrozenInstanceError

import pytest

from sidespeak_rules import Dice, Game, Refused
from sidespeak_rules.characters.drafting import BeginDraft
from sidespeak_rules.engine.action import CardId, CharacterId, Words
from sidespeak_rules.engine.cards import settling
from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.engine.fate_points import CannotPay
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras.magic import Cast, Prepare
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.fate3.spin import UseSpin
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.campaign.campaigns import CampaignBegan, EndSession, SetPace, StartSession
from sidespeak_rules.moves.campaign.deadlines import StrikeDeadlines
from sidespeak_rules.moves.campaign.safety import AddBoundary, Pause
from sidespeak_rules.moves.invoking import Invoke, Pick
from sidespeak_rules.moves.npcs import Reveal
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.campaign import CAMPAIGN, MAIN_SCENE
from sidespeak_rules.state.journal import Entry, Tally
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, STRANGER, THREAD, sheet
from tests.support.rulesets import games_with


def latest(table):
    return next(table.game.store.entries())


def test_a_new_game_has_blank_dice_and_no_words_until_it_is_given_some():
    plain = Game.new("The Isles", GM)
    (rolled,) = plain.play(GM, MakeRoll())
    assert (rolled.text, rolled.fact.roll.actor.rolled) == ("", [0, 0, 0, 0])
    assert (plain.table(GM).now, next(plain.store.entries()).at) == (0, 0)
    given = Game.new("The Isles", GM, Dice(lambda: 1), lambda table, fact, viewer: f"{table.campaign.name}!")
    (rolled,) = given.play(GM, MakeRoll())
    assert (rolled.text, rolled.fact.roll.actor.total) == ("The Isles!", 4)


@games_with("magic")
def test_an_action_that_is_refused_halfway_keeps_none_of_its_cost(table):
    table.arrange(MIRA, pieces=["Hymn"], fate_points=1)
    table.refused(NotThere, MIRA, Cast(MIRA, place="The Deck", extras=Extras(past=1)))
    card = table.play(MIRA, MakeRoll(MIRA)).card
    table.refused(CannotPay, MIRA, Invoke(card, MIRA, (Pick(None), Pick(None))))
    assert (table[MIRA].pieces, table.points(MIRA)) == (["Hymn"], 1)


def test_an_action_is_one_entry_of_what_it_changed_and_relied_on(table):
    table.now = 77
    table.dice("+000")
    played = table.play(BRAN, MakeRoll(BRAN, "Fists"))
    changed, used, tallies = [BRAN, 5001], [CAMPAIGN, MAIN_SCENE], [Tally("dice", BRAN, 1)]
    assert latest(table) == Entry(5, BRANS_PLAYER, 77, "final", list(played), tallies, changed, used)
    assert (played.changed, played.card, played.facts(settling.Settled)) == (changed, 5001, [])


def test_what_was_only_looked_at_before_an_action_is_not_relied_on(table):
    seen = table.seen(BRAN)
    seen.character(OGRE)
    table.game.play_at(seen, MakeRoll(BRAN))
    assert OGRE not in latest(table).used
    table.play(BRAN, BeginDraft(BRANS_PLAYER, {}))
    assert (latest(table).nature, latest(table).used) == ("draft", [])


def test_an_action_that_does_nothing_is_not_kept(table):
    assert (list(table.play(GM, StrikeDeadlines())), table.game.store.number) == ([], 5)


def test_what_is_done_to_a_table_that_is_only_looked_at_is_not_kept(table):
    table.seen().character(BRAN).fate_points = 0
    assert table.points(BRAN) == 10


def test_what_is_the_gms_alone_is_refused_by_name(table):
    refusal = table.refused(OnlyTheGM, BRAN, StartSession())
    assert (refusal.to, str(refusal)) == ("StartSession", "OnlyTheGM(to='StartSession')")
    assert len({refusal, OnlyTheGM("StartSession")}) == 2


@games_with("magic")
def test_options_are_the_proposals_that_are_legal(table):
    table.arrange(MIRA, prepared=2)
    before = table.documents(), table.drawn
    proposals, options = table.game.proposals(MIRAS_PLAYER), list(table.game.options(MIRAS_PLAYER))
    assert [action for action in proposals if action in options] == options
    assert (Attack(MIRA, OGRE) in options, Cast(MIRA) in options) == (True, True)
    for illegal in (Attack(MIRA, MIRA), Prepare(MIRA, pay=True)):
        assert (illegal in proposals, illegal in options) == (True, False)
    assert (table.documents(), table.drawn) == before


def test_nobody_is_proposed_anothers_character_or_a_hidden_one_or_the_gms_work(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    proposals = table.game.proposals(BRANS_PLAYER)
    assert {action.actor for action in proposals if isinstance(action, Attack)} == {BRAN}
    assert not [action for action in proposals if action.gm_only or shade in action.characters()]
    assert list(table.game.options(STRANGER)) == [Pause(), AddBoundary("")]
    assert Attack(shade, BRAN) in table.game.proposals(GM)


def test_a_settled_card_offers_only_taking_back_and_a_miss_what_it_earned(table):
    def on(card):
        return {type(one) for one in table.game.proposals(BRANS_PLAYER) if card in vars(one).values()}

    hit = table.attack(OGRE, BRAN, by=1)
    assert {Accept, Invoke} <= on(hit)
    table.play(BRAN, Accept(hit))
    assert on(hit) == {TakeBack}
    assert UseSpin in on(table.attack(OGRE, BRAN, by=-3))


def test_what_is_in_a_private_thread_is_offered_to_someone_else_only_while_they_are_there(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    table.play(GM, Reveal(shade), thread=THREAD)
    card = table.attack(OGRE, MIRA, by=1, thread=THREAD)
    for thread in (None, THREAD):
        assert (Accept(card) in table.game.proposals(BRANS_PLAYER, thread=thread)) == bool(thread)
        assert (Attack(BRAN, shade) in table.game.options(BRANS_PLAYER, thread=thread)) == bool(thread)


def test_an_action_names_its_characters_and_takes_words_only_where_it_lacks_them():
    assert [list(action.characters()) for action in (Cast(1, 2), Cast(1), Rest("night", (3, 4)))] == [
        [1, 2],
        [1],
        [3, 4],
    ]
    assert (Prepare(1).worded("Jig"), Prepare(1, "Hymn").worded("Jig")) == (Prepare(1, "Jig"), Prepare(1, "Hymn"))
    assert [Invoke.fields_of(kind) for kind in (CardId, CharacterId, Words)] == [["card"], ["roller"], []]


def test_actions_and_facts_are_frozen_values_and_a_facts_name_is_its_code():
    assert (CampaignBegan.code, issubclass(OnlyTheGM, Refused)) == ("campaign-began", True)
    assert len({SetPace(1), SetPace(1), EndSession()}) == 2
    for value, field in ((SetPace(1), "hours"), (CampaignBegan("The Isles"), "name")):
        with pytest.raises(FrozenInstanceError):
            setattr(value, field, 2)
