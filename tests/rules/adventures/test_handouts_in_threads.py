"""A scene's handout, played from a private thread that has no scene of its own."""

from sidespeak_rules.adventures import beats
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.preparation import Note, PreparedScene
from tests.support.adventures import every
from tests.support.rules import GM, THREAD


def test_it_can_still_be_given_to_the_whole_scene(table):
    table.play(GM, PrepareScene(PreparedScene(name="Belfry")))
    table.play(GM, beats.WriteHandout(every(table, PreparedScene)[0].id, "Letter", "Come at dusk."))
    table.play(GM, StartScene("Belfry"))
    (plan,) = every(table, PreparedScene)
    handing_out = beats.PlayBeat(plan.id, beats.key_of(plan.beats[0]))
    table.play(GM, handing_out, thread=THREAD)
    assert THREAD in every(table, Note)[0].known_to
    table.play(GM, handing_out)
    assert every(table, Note)[0].known_to is None
