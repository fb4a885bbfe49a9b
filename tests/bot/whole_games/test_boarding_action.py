"""The demo's scene, played for three exchanges through its cards."""

import re

from sidespeak.demo import boarding


async def test_a_boarding_action(server):
    table, gm = server, server.gm
    bran, sefa, odile, tock = seats = [table.seat(name) for name in boarding.OPENING.party]
    await boarding.OPENING.set_up(
        table.bot,
        table.guild.id,
        table.channel.id,
        gm.id,
        {name: seat.id for name, seat in zip(boarding.OPENING.party, seats, strict=True)},
    )

    # Exchange 1. Bran guards Sefa at +7; Vane falls 3 short of it, and is counterattacked.
    table.dice("++00")
    await bran.press(await bran("block", skill="Weapons", for_="Sefa"), "Accept")
    table.dice("00-0--", "0000")
    vanes_attack = await gm("attack", target="Sefa")
    table.dice("++00-", "0000-")
    counter = (await bran.press(vanes_attack, "counterattack (1 fate point)")).public[0]
    await gm.press(counter, "Mark box 2")
    table.dice("+000", "0000")
    await sefa.press(await sefa("cast", target="Bran", skill="Weapons"), "+3 for 2 rolls")
    table.dice("++++00", "-000")
    grenade = await tock("attack", target="Raiders", weapon="Grenade")
    await tock.press(grenade, "Accept")
    assert "8 taken out, 1 left" in grenade.text
    table.dice("++00", "0000")
    await gm.press(await odile("maneuver", aspect="Dazzled", skill="Art", target="Vane"), "Accept")
    table.dice("++++", "-000")
    turn = await tock.press(await gm("attack", target="Tock"), "Cog the Brass Gull takes it: box 3")
    assert "Exchange 2 begins" in turn.news
    assert turn.pinged == [bran.id]

    # Exchange 2, after a restart. The spell and Odile's tag go on Bran's cut.
    await table.restart()
    table.dice("0000-", "0000-")
    cut = await bran("attack", target="Vane")
    await bran.pick(await bran.press(cut, "Invoke"), "+2", "Dazzled")
    await gm.fill(await gm.press(cut, "Mild consequence + box 3"), "Slashed Sleeve")
    table.dice("++++00", "----0")
    reply = await gm("attack", target="Bran")
    await gm.does("invoke", aspect="Too Stubborn to Drown")
    await bran.fill(await bran.press(reply, "Mild consequence + box 4"), "Winded")
    await sefa.press(await sefa.press(table.board(), "Act"), "Full defence")
    table.dice("0000--", "0000")
    await tock.press(await tock("attack", target="Raiders"), "Accept")
    table.dice("+000", "0000")
    sized_up = await odile("assess", target="Vane")
    turn = await gm.pick(await gm.press(sized_up, "Pick what"), "Which aspect", "Afraid of Deep Water")
    assert re.search(r"Bran Ironwake \w+ 1 fate point", turn.news)
    assert "Exchange 3 begins" in turn.news

    # Exchange 3. Vane sees how it will go, and concedes.
    table.dice("+++00", "-----")
    last = await bran("attack", target="Vane", stunt="Cleaving Blow")
    await bran.does("invoke", aspect="Afraid of Deep Water")
    assert "hits Captain Vane for 11" in last.text
    await bran.press(await gm("concede", terms="She strikes her colours"), "Accept the terms")
    for seat in (sefa, tock):
        await seat.press(table.board(), "End turn")
    assert "Exchange 4 begins" in (await odile.press(table.board(), "End turn")).news

    def summary(one):
        return (
            one.fate_points,
            one.marks("Health"),
            [f"{each.name} ({each.severity})" for each in one.wounds.consequences],
            one.out,
        )

    assert {name: summary(await table.sheet(name)) for name in (*boarding.OPENING.party, "Cog", "Vane", "Raiders")} == {
        "Bran": (10, [4], ["Winded (mild)"], False),
        "Sefa": (5, [], [], False),
        "Odile": (5, [], [], False),
        "Tock": (7, [], [], False),
        "Cog": (0, [3], [], False),
        "Vane": (2, [2, 3], ["Slashed Sleeve (mild)"], True),
        "Raiders": (0, [], [], True),
    }
    assert (await table.sheet("Sefa")).pieces == ["Lullaby for a Gale"]
    assert not any(spell.rolls_left for spell in (await table.sheet("Bran")).spells)
