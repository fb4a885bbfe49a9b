"""Keeping private the words that a character gains in a private thread."""

from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character


def follow_up(table: Table) -> None:
    """Update the private words of every character that an action has loaded."""
    audience = table.secrecy.audience
    for character in table.docs.loaded(Character):
        if audience is not None or character.private:
            _keep_new_words(table, character, audience)


def _keep_new_words(table: Table, character: Character, audience: list[int] | None) -> None:
    """Make the words that an action added to a character as private as the action, and forget removed ones."""
    before, now = table.docs.store.load(character.id), character.words
    private = {word: known_to for word, known_to in character.private.items() if word in now}
    if audience is not None and isinstance(before, Character):
        private |= dict.fromkeys(sorted(now - before.words), audience)
    character.private = private
