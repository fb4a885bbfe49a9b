"""Changing a sheet through the builder or a file."""

import yaml

from tests.support.table import SHEETS


def bran(**changes):
    return "bran.yaml", yaml.safe_dump(yaml.safe_load(SHEETS["bran"]) | changes).encode()


async def change(seat, panel, part, **fields):
    await seat.fill(await seat.press(panel, part), **fields)


async def send(seat, panel):
    return (await seat.press(panel, "Send to the GM")).public[0]
