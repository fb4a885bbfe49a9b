"""Keeping a private thread's play to those involved."""

from collections.abc import Iterator
from contextlib import contextmanager

from sidespeak_rules.character import Character
from sidespeak_rules.game import Game


def note_acting(game: Game) -> None:
    """Whoever acts in a private thread is in on its play from then on. Writing a draft is not play."""
    thread, memory = game.private_thread, game.memory
    if thread and not game.is_gm and game.nature != "draft" and game.user not in memory.threads.get(thread, ()):
        game.docs.add(memory).note_acting(thread, game.user)


def keep(game: Game, character: Character, word: str) -> None:
    """Make a word that is new on a character as private as this action."""
    if game.audience is None:
        character.private.pop(word, None)
    else:
        character.private[word] = game.audience


@contextmanager
def writing_on(game: Game, character: Character) -> Iterator[None]:
    """Keep whatever words the block adds to a character. A name can't be kept from those who know the character."""
    sheet, before = character.sheet, character.open_words
    origins = sheet.people, sheet.homeland
    name = sheet.name
    yield
    sheet = character.sheet
    renamed = name != sheet.name or (origins != (sheet.people, sheet.homeland) and not character.secret_sheet)
    if renamed and not character.hidden:
        game.in_the_open("Who a character is")
    if name != sheet.name and not character.hidden:
        game.docs.add(game.memory).note_departure(name)
    now = character.open_words
    for word in sorted(now - before):
        keep(game, character, word)
    held = now | {each.name for each in character.wounds.consequences}
    character.private = {word: audience for word, audience in character.private.items() if word in held}
