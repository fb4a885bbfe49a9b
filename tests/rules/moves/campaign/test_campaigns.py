import pytest

from sidespeak_rules import Game
from sidespeak_rules.changing_rules import ChangeSettings
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.campaign import campaigns
from sidespeak_rules.moves.campaign.campaigns import EndSession, HandOver, SetPace, StartCampaign, StartSession
from sidespeak_rules.moves.campaign.undoing import NothingToUndo, OnlyTheGMCanUndo, Undo
from sidespeak_rules.moves.compels import Compel
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.rolls.answering import Refuse
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.campaign import Campaign
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.state.settings import Settings
from sidespeak_rules.text import Blank
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, STRANGER, THREAD, stunt
from tests.support.rulesets import games_with, only_in


def test_a_campaign_begins_once_and_that_cannot_be_undone():
    game = Game()
    played = game.play(BRANS_PLAYER, StartCampaign(" The  Isles ", GM))
    assert played.facts(campaigns.CampaignBegan) == [campaigns.CampaignBegan("The Isles")]
    assert game.table(GM).campaign == Campaign("The Isles", GM)
    with pytest.raises(campaigns.AlreadyBegun):
        game.play(GM, StartCampaign("Another", GM))
    with pytest.raises(NothingToUndo):
        game.play(GM, Undo())


def test_a_campaign_needs_a_name_and_does_not_begin_unasked_from_a_private_thread():
    with pytest.raises(Blank) as blank:
        Game.new("", GM)
    with pytest.raises(Overheard) as overheard:
        Game().play(GM, StartCampaign("The Isles", GM), thread=THREAD)
    assert (blank.value.what, overheard.value.showing) == ("campaign's name", "campaign")


def test_the_gm_changes_the_settings_before_the_whole_table(table):
    change = ChangeSettings(Settings(stunts=0, tinkerer_refresh=2), ("stunts", "tinkerer_refresh"))
    table.refused(OnlyTheGM, BRAN, change)
    played = table.play(GM, change, thread=THREAD)
    assert [(event.fact.name, event.audience) for event in played] == [("stunts", None), ("tinkerer_refresh", None)]
    assert table.seen().rules.settings == change.settings


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (ChangeSettings(Settings(stunts=11), ()), ("number of stunts", 11, 0, 10)),
        (ChangeSettings(Settings(tinkerer_refresh=1), ()), ("tinkerer's price in refresh", 1, 2, 3)),
        (SetPace(0), ("deadline in hours", 0, 1, 720)),
    ],
)
def test_settings_keep_to_their_ranges(table, action, refusal):
    assert tuple(vars(table.refused(OutOfRange, GM, action)).values()) == refusal


def test_the_gm_hands_over_and_cannot_undo_their_way_back(table):
    assert table.refused(OnlyTheGM, BRAN, HandOver(BRANS_PLAYER)).to == "HandOver"
    table.refused(campaigns.AlreadyGM, GM, HandOver(GM))
    table.play(GM, HandOver(BRANS_PLAYER))
    assert (table.called(), table.fact(campaigns.NewGM)) == ([(BRANS_PLAYER, campaigns.YouAreGM)], campaigns.NewGM())
    table.refused(OnlyTheGMCanUndo, GM, Undo())


def test_someone_else_takes_over_from_a_gm_who_has_left(table):
    table.play(BRAN, HandOver(BRANS_PLAYER, gm_has_left=True))
    assert table.seen(BRAN).is_gm


@games_with("magic")
def test_a_game_session_raises_the_partys_fate_points_to_refresh_and_never_lowers_them(table):
    table.arrange(BRAN, fate_points=12)
    table.arrange(MIRA, fate_points=1)
    played = table.play(GM, StartSession())
    assert [table.points(one) for one in (BRAN, MIRA, OGRE)] == [12, 5, 3]
    assert played.table.record.tallies == [Tally("fate points", MIRA, 4, opening=True)]
    assert [event.fact for event in played] == [
        campaigns.SessionBegan(1, refresh=True),
        campaigns.Refreshed((table[BRAN], table[MIRA])),
    ]


def test_a_game_session_with_no_refresh_still_renews_preparations_and_stunts(table):
    stunts = [stunt("Rally", "once per scene"), stunt("Omen", "once per session")]
    table.arrange(
        MIRA, fate_points=1, prepared=2, pieces=["Hymn"], stunts=stunts, stunts_used=[Used("Rally"), Used("Omen")]
    )
    table.play(GM, StartSession(refresh=False))
    assert (table.points(MIRA), table[MIRA].prepared, table[MIRA].stunts_used) == (1, 1, [])


def test_a_refused_compel_cannot_be_raised_in_the_next_game_session(table):
    card = table.play(GM, Compel(MIRA, aspect_id(MIRA, "Temple Chorister"))).card
    table.play(MIRA, Refuse(card))
    table.play(GM, StartSession())
    assert table[card] is None


def test_a_game_session_under_way_ends_only_if_the_gm_says_which(table):
    table.refused(campaigns.NoSession, GM, EndSession())
    table.play(GM, StartSession())
    assert vars(table.refused(campaigns.SessionUnderWay, GM, StartSession(False))) == {"number": 1, "refresh": False}
    table.play(GM, StartSession(ending=1))
    assert (table.fact(campaigns.SessionEnded).number, table.fact(campaigns.SessionBegan).number) == (1, 2)
    table.refused(campaigns.SessionUnderWay, GM, StartSession(ending=1))
    assert table.seen().campaign.sessions == [5, 6]


def test_a_conflict_outlasts_the_game_session_and_the_gm_is_reminded(table):
    table.play(GM, StartSession())
    table.play(GM, StartConflict())
    told = [(event.fact, event.audience) for event in table.play(GM, EndSession())]
    assert told == [(campaigns.SessionEnded(1), None), (campaigns.ConflictGoesOn(), ())]
    assert table.seen().campaign.in_session is False


def test_the_gm_is_offered_the_other_pace_and_the_game_sessions_next_step(table):
    kinds = StartSession, EndSession, SetPace
    assert table.options(GM, *kinds) == [StartSession(), SetPace(24)]
    table.play(GM, StartSession())
    assert table.play(GM, SetPace(1)).facts(campaigns.PaceSet) == [campaigns.PaceSet(1)]
    assert table.options(GM, *kinds) == [EndSession(), SetPace(None)]


@only_in("islands")
def test_a_refresh_shows_on_someone_in_a_secret_scene_as_they_were_last_seen(table):
    table.arrange(BRAN, fate_points=12)
    table.arrange(MIRA, fate_points=1)
    table.play(GM, StartScene("Cell", whole_party=True), thread=THREAD)
    table.arrange(MIRA, fate_points=7)
    table.play(GM, StartSession())
    assert [table[one].as_seen_by(EVERYONE).fate_points for one in (BRAN, MIRA)] == [12, 5]


@only_in("islands")
def test_one_call_tells_a_new_gm_of_all_that_now_waits_on_them(table):
    hit = table.attack(BRAN, OGRE, by=1)
    table.play(GM, HandOver(STRANGER))
    assert (table.called(), table[hit].called) == ([(STRANGER, campaigns.YouAreGM)], STRANGER)
