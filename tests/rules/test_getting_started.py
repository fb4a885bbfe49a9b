"""The pitch, and aspects that players propose."""

from sidespeak_rules import getting_started, limits
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.getting_started import ProposeAspect, SetPitch
from sidespeak_rules.moves.campaign.campaigns import EndSession, StartSession
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.rolls.answering import Accept, Refuse
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.moves.story import summaries
from tests.support.rules import BRAN, GM, MIRA, STRANGER, THREAD


def lasting(table):
    return [(each.name, each.lasts, each.known_to) for each in table.seen().backdrop.aspects.placed]


def test_only_the_gm_sets_the_pitch_and_it_can_be_undone(table):
    table.refused(OnlyTheGM, BRAN, SetPitch("Pirates"))
    table.play(GM, SetPitch("Pirates"))
    assert table.seen().campaign.pitch == "Pirates"
    table.refused(getting_started.SamePitch, GM, SetPitch("Pirates"))
    table.play(GM, Undo())
    assert not table.seen().campaign.pitch


def test_words_from_a_private_thread_are_not_shown_unasked(table):
    table.refused(Overheard, GM, SetPitch("Pirates"), thread=THREAD)
    table.refused(Overheard, BRAN, ProposeAspect("War"), thread=THREAD)


def test_a_proposal_outlasts_scenes_until_the_gm_accepts_it(table):
    card = table.play(STRANGER, ProposeAspect("War")).card
    table.refused(getting_started.AlreadyProposed, BRAN, ProposeAspect("war"))
    table.refused(OnlyTheGM, BRAN, Accept(card))
    table.play(GM, StartScene("Docks"))
    table.play(GM, EndScene())
    table.play(GM, Accept(card))
    assert lasting(table) == [("War", "campaign", None)]
    table.refused(getting_started.AlreadyACampaignAspect, BRAN, ProposeAspect("war"))


def test_a_declined_proposal_adds_nothing(table):
    table.play(GM, Refuse(table.play(BRAN, ProposeAspect("War")).card))
    assert not lasting(table)


def test_proposing_a_hidden_aspect_gives_nothing_away_until_it_is_accepted(table):
    table.play(GM, SetAspect("War", hidden=True, lasts="campaign"))
    card = table.play(BRAN, ProposeAspect("War")).card
    assert lasting(table) == [("War", "campaign", [])]
    table.play(GM, Accept(card))
    assert lasting(table) == [("War", "campaign", None)]


def test_only_so_many_proposals_wait_but_the_gms_own_need_not(table):
    for number in range(limits.PROPOSED_ASPECTS):
        table.play(BRAN, ProposeAspect(f"War {number}"))
    table.refused(limits.NoRoom, BRAN, ProposeAspect("Peace"))
    table.play(GM, ProposeAspect("Peace"))
    assert lasting(table) == [("Peace", "campaign", None)]


def test_the_latest_summary_is_the_newest_that_the_reader_may_know(table):
    table.play(GM, StartSession())
    table.play(GM, EndSession("We sailed."))
    table.play(GM, StartSession())
    table.play(GM, StartScene("Gaol", with_=(MIRA,)), thread=THREAD)
    table.play(GM, EndScene(summary="She escaped."), thread=THREAD)
    assert summaries.latest(table.seen(MIRA)).text == "She escaped."
    assert summaries.latest(table.seen(STRANGER)).text == "We sailed."
