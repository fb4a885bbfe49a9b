"""The button that fills a box of a clock, on the GM's screen."""

from sidespeak_rules.state.counter import Counter


async def test_it_fills_its_own_clock_when_two_share_a_name(table):
    await table.gm.does("counter add", name="Doom", boxes=4, secret=True)
    screen = await table.gm("gm")
    await table.bran.does("counter add", name="Doom", boxes=6, owner="Bran")
    screen = await table.gm.tap(screen, "Doom +1")
    assert [each.value for each in (await table.game()).docs.every(Counter)] == [1, 0]
    assert "Call for a roll" in screen.buttons
