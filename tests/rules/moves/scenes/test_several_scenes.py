import pytest

from sidespeak_rules import Refused
from sidespeak_rules.engine import people, stage
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.moves import full_defence
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.campaign import undoing
from sidespeak_rules.moves.campaign.campaigns import EndSession, StartSession
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.conflicts import EndExchange, StartConflict
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.invoking import Invoke, Pick
from sidespeak_rules.moves.npcs import AddNpc, RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes import ending, entering, starting
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.campaign import BACKDROP, MAIN_SCENE
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, OPEN_THREAD, THREAD, sheet
from tests.support.rulesets import only_in


def cast(table, scene):
    return [one.id for one in people.cast(table.seen().at(scene))]


def split(table, thread):
    """Bran fights the Ogre on the Docks, and Mira is at a ball with a Duke. Return the Duke."""
    table.play(GM, StartScene("Docks"))
    table.fight()
    table.play(GM, StartScene("Ball", ("Masks",), with_=(MIRA,)), thread=thread)
    table.play(GM, AddNpc(sheet("Duke", Fists=2)), thread=thread)
    return table.game.store.roster()[-1].id


def hurt(table, attacker, target, thread=None):
    table.play(GM, Accept(table.attack(attacker, target, by=2, thread=thread)), thread=thread)


@pytest.mark.parametrize("thread", [THREAD, OPEN_THREAD])
def test_a_scene_in_a_thread_leaves_the_fight_in_the_channel_as_it_was(table, thread):
    table.play(GM, StartScene("Docks"))
    table.fight()
    hurt(table, OGRE, BRAN)
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=thread)
    assert (table.marks(BRAN), table.scene.conflict.order) == ([2], [BRAN, OGRE])
    assert (cast(table, MAIN_SCENE), cast(table, thread)) == ([BRAN, OGRE], [MIRA])
    assert (table[thread].name, table[thread].secret, table[thread].conflict) == ("Ball", thread == THREAD, None)
    assert (MIRAS_PLAYER, stage.YouAreInAScene) in table.called()


def test_each_scene_has_a_conflict_of_its_own(table):
    duke = split(table, OPEN_THREAD)
    table.play(GM, StartConflict("social"), thread=OPEN_THREAD)
    table.play(GM, EndExchange(1), thread=OPEN_THREAD)
    fights = table.scene.conflict, table[OPEN_THREAD].conflict
    assert [(each.order, each.exchange) for each in fights] == [([BRAN, OGRE], 1), ([MIRA, duke], 2)]


def test_a_command_acts_in_its_threads_scene_or_else_in_its_actors(table):
    duke = split(table, OPEN_THREAD)
    assert table[table.attack(MIRA, duke)].scene == OPEN_THREAD
    assert table.refused(stage.Elsewhere, BRAN, Attack(BRAN, duke)).character.id == duke
    assert table.refused(stage.Elsewhere, BRAN, Attack(BRAN, duke), thread=OPEN_THREAD).character.id == BRAN


def test_a_scenes_aspects_are_in_reach_only_there(table):
    split(table, OPEN_THREAD)
    masks = aspect_id(OPEN_THREAD, "Masks")
    table.invoke(table.roll(MakeRoll(MIRA, "Art")), MIRA, masks)
    card = table.roll(MakeRoll(BRAN, "Might"))
    table.refused(Refused, BRAN, Invoke(card, BRAN, (Pick(masks),)))


def test_play_in_one_scene_never_bars_an_undo_in_another(table):
    duke = split(table, OPEN_THREAD)
    hurt(table, OGRE, BRAN)
    settled = table.game.store.number - 1
    table.play(GM, StartConflict(), thread=OPEN_THREAD)
    hurt(table, duke, MIRA, OPEN_THREAD)
    table.play(GM, RemoveNpc(duke), thread=OPEN_THREAD)
    table.play(GM, Undo())
    assert table.last.table.record.undoes == settled
    assert (table.marks(BRAN), table.marks(MIRA), table[duke]) == ([], [2], None)


@only_in("islands")
def test_a_secret_scene_is_secret_whole_until_its_people_are_back(table):
    duke = split(table, THREAD)
    card = table.attack(duke, MIRA, by=6, thread=THREAD)
    played = table.play(MIRA, Absorb(card, ("moderate",), ("Ribs",)))
    assert {event.audience for event in played} == {(MIRAS_PLAYER, THREAD)}
    outside = table.seen(BRAN).viewer
    assert (table[MIRA].as_seen_by(outside).wounds, table[duke].seen_by(outside)) == (Wounds(), False)
    assert table[MIRA].as_seen_by(table.seen(MIRA).viewer).wounds == table[MIRA].wounds != Wounds()

    table.play(GM, EndScene(keep_stress=True), thread=THREAD)

    assert [type(event.fact) for event in table.last if event.audience is None] == [ending.Rejoined]
    assert table[MIRA].as_seen_by(EVERYONE).wounds == Wounds({"Health": [2]}, [Consequence("moderate", "Ribs")])
    assert (table[THREAD], cast(table, MAIN_SCENE), table[duke].seen_by(outside)) == (None, [BRAN, MIRA, OGRE], False)


def test_what_the_gm_does_to_someone_in_a_secret_scene_is_secret_wherever_it_is_typed(table):
    split(table, THREAD)
    played = table.play(GM, SetAspect("Marked", MIRA))
    assert [event.audience for event in played] == [(MIRAS_PLAYER, THREAD)]
    table.refused(stage.Elsewhere, BRAN, Attack(BRAN, MIRA))


def test_a_private_thread_asks_who_comes_and_offers_those_who_have_played_there(table):
    table.roll(MakeRoll(MIRA, "Art"), thread=THREAD)
    assert table.refused(starting.WhoComes, GM, StartScene("Cell"), thread=THREAD).at_hand == (table[MIRA],)
    table.play(GM, StartScene("Cell", whole_party=True), thread=THREAD)
    assert cast(table, THREAD) == [BRAN, MIRA, OGRE]


def test_the_whole_party_comes_and_the_scenes_that_they_leave_end(table):
    duke = split(table, OPEN_THREAD)
    assert table.refused(starting.WhoComes, GM, StartScene("Reef"), thread=OPEN_THREAD).ends_a_conflict
    table.play(GM, StartScene("Reef", whole_party=True))
    assert [fact.name for fact in table.facts(ending.SceneEnded)] == ["Docks", "Ball"]
    assert (cast(table, MAIN_SCENE), table[OPEN_THREAD]) == ([BRAN, MIRA], None)
    assert (table[OGRE].stage, table[duke].stage) == ("offstage", "offstage")


def test_a_scene_is_not_started_over_the_heads_of_those_who_stay(table):
    table.play(GM, StartScene("Docks"))
    assert table.refused(starting.PlaceIsTaken, GM, StartScene("Ball", with_=(MIRA,))).staying == (table[BRAN],)


def test_nobody_leaves_a_card_that_waits(table):
    card = table.attack(OGRE, MIRA, by=2)
    refusal = table.refused(stage.CardIsOpen, GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    assert (refusal.character.id, refusal.card.id) == (MIRA, card)


def test_a_bystander_left_behind_joins_no_later_brawl_until_someone_targets_them(table):
    table.play(GM, StartScene("Docks"))
    table.play(GM, StartScene("Tavern"))
    table.fight()
    assert table.scene.conflict.order == [BRAN, MIRA]
    table.attack(BRAN, OGRE)
    assert (table.fact(stage.Entered).by_acting, table[OGRE].is_in(MAIN_SCENE)) == (True, True)


def test_entering_joins_the_conflict_with_followers_and_leaving_takes_all_of_it_away(table):
    table.ship()
    table.fight()
    chief = table.npc(sheet("Chief", Alertness=5), offstage=True)
    thugs = table.minions(3, 1, leader=chief, offstage=True)
    table.play(GM, entering.Enter((chief,), key("Top")))
    assert (table.scene.conflict.order[0], table.zone(thugs), table[thugs].hidden) == (chief, "Top", False)
    table.refused(entering.AlreadyInScene, GM, entering.Enter((chief,)))
    table.play(GM, entering.Leave((chief,)))
    assert (cast(table, MAIN_SCENE), table.scene.positions) == ([BRAN, MIRA, OGRE], {})
    assert chief not in table.scene.conflict.order
    table.refused(entering.NotInScene, GM, entering.Leave((chief,)))


def test_someone_who_left_recovers_when_that_scene_ends(table):
    table.play(GM, StartScene("Docks"))
    hurt(table, BRAN, OGRE)
    table.play(GM, entering.Leave((OGRE,)))
    assert table.marks(OGRE) == [2]
    table.play(GM, EndScene())
    assert table.marks(OGRE) == []


def test_an_npc_who_has_never_been_on_stage_does_not_exist_to_players(table):
    spy = table.npc(sheet("Spy"), offstage=True)
    assert [event.audience for event in table.last] == [()]
    assert spy not in [one.id for one in people.listed(table.seen(BRAN))]
    table.refused(NotThere, BRAN, Attack(BRAN, spy))
    table.attack(spy, BRAN)
    assert spy in [one.id for one in people.listed(table.seen(BRAN))]


def test_an_aspect_lasts_its_scene_its_session_or_the_campaign(table):
    def standing():
        seen = table.seen()
        return [each.name for bearer in (seen.scene, seen.backdrop, table[BRAN]) for each in bearer.aspects.placed]

    table.play(GM, StartSession())
    table.play(GM, StartScene("Docks", ("Smoke", "Wanted")))
    table.play(GM, SetAspect("Wanted", lasts="campaign"))
    table.play(GM, SetAspect("Storm", lasts="session"))
    table.play(GM, SetAspect("Hungover", BRAN, lasts="session"))
    assert standing() == ["Smoke", "Wanted", "Storm", "Hungover"]
    table.play(GM, EndScene())
    assert standing() == ["Wanted", "Storm", "Hungover"]
    table.play(GM, EndSession())
    assert standing() == ["Wanted"]
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=THREAD)
    card = table.roll(MakeRoll(MIRA, "Art"))
    table.invoke(card, MIRA, aspect_id(BACKDROP, "Wanted"))
    assert table[card].actor.total == 6


def test_undoing_the_end_of_a_secret_scene_makes_it_secret_again(table):
    duke = split(table, THREAD)
    hurt(table, duke, MIRA, THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    table.play(GM, Undo(), thread=THREAD)
    assert (cast(table, THREAD), table.marks(MIRA)) == ([MIRA, duke], [2])
    assert table[MIRA].as_seen_by(table.seen(BRANS_PLAYER).viewer).wounds == Wounds()
    public = [event.fact for event in table.last if event.audience is None]
    assert [type(each.fact) for fact in public for each in fact.events] == [ending.Rejoined]
    assert isinstance(public[0], undoing.Undone)


def test_a_side_scene_is_no_breather_from_a_fight_that_goes_on(table):
    table.play(GM, StartScene("Docks"))
    table.fight()
    hurt(table, OGRE, BRAN)
    table.play(GM, StartScene("Hold", with_=(BRAN,)), thread=THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    assert (table.marks(BRAN), table.scene.conflict.order) == ([2], [BRAN, OGRE, MIRA])


def test_a_player_does_not_bring_on_someone_met_in_secret(table):
    duke = split(table, THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    table.refused(stage.Elsewhere, MIRA, Attack(MIRA, duke))


def test_wounds_go_from_one_secret_scene_to_the_next_and_show_in_the_end(table):
    split(table, THREAD)
    table.play(MIRA, Suffer(MIRA, ("moderate",), ("Ribs",)))
    table.play(GM, StartScene("Cell", with_=(MIRA,)), thread=THREAD + 1)
    assert (table[THREAD], table[MIRA].shows("Ribs", table[THREAD + 1].room)) == (None, True)
    table.play(GM, EndScene(), thread=THREAD + 1)
    assert table[MIRA].shows("Ribs", EVERYONE)


def test_a_guard_raised_off_stage_in_an_aside_ends_on_entering_another_scene(table):
    table.play(GM, entering.Leave((OGRE,)))
    table.play(GM, full_defence.FullDefence(OGRE), thread=THREAD)
    table.play(GM, starting.StartScene("Gaol", with_=(BRAN, OGRE)), thread=OPEN_THREAD)
    assert table.scene.full_defence == []
