"""Undoing a roll's description, while its card is open and after it has closed."""


async def test_whoever_undoes_it_is_warned_only_if_the_card_has_closed(table):
    await table.gm.does("scene start", name="Docks")
    card = (await table.bran.does("roll", what="Fists")).answer
    await table.bran.does("describe", text="A jab.")
    assert not (await table.bran.does("undo")).private
    assert "A jab." not in card.text

    entry = await table.version()
    await table.bran.does("describe", text="A hook.")
    await table.gm.does("scene end")
    assert (await table.bran.does("undo", entry=str(entry))).private
    assert "A hook." not in (await table.bran("log")).text
