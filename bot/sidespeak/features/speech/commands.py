"""The /say command, the Add to the story command on a message, and the buttons on their cards."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated

import discord

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import run
from sidespeak.errors import Explained
from sidespeak.features.speech import taps, views
from sidespeak.formats.typed.names import candidates, match
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash import mentions
from sidespeak.slash.declaring import on_a_message, slash
from sidespeak.slash.options import As
from sidespeak.ui.panel import Form
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.moves.story import speech
from sidespeak_rules.moves.story.speech import EditPassage, KeepMessage, Say
from sidespeak_rules.text import among, clean_if_any, tidy

_NAME = attrgetter("name")


@slash("say", prose="text")
def say(
    lookup: Lookup,
    text: Annotated[str | None, "Your words, with *italics* and **bold**. Leave it out to write in a form"] = None,
    as_: Annotated[As | None, "Which character speaks. The GM can give any NPC or a new name"] = None,
) -> Say | Form:
    """Speak as your character. The GM narrates, or speaks as an NPC."""
    if lookup.table.is_gm:
        if text is None:
            who = clean_if_any(tidy(as_ or ""), "name", limits.NAME)
            return views.form("Speak or narrate", taps.SaveSpeech(), who=who)
        return _as_the_gm(lookup, text, as_ or "")
    speaker = which_character.acts(lookup, as_)
    if text is None:
        return views.form(f"Speak as {speaker.name}", taps.SaveSpeech(speaker.id))
    return Say(text, speaker.id)


def _as_the_gm(lookup: Lookup, text: str, name: str) -> Say:
    """Speak as the character that a name means, or else under that name.

    Part of a name only finds someone who is seen in this scene, so that a new name never picks a secret one.
    The name of anyone who has been met needs no "The".
    """
    table, name = lookup.table, tidy(name)
    whole = [one.id for one in people.listed(table) if among(name, [one.name])]
    met = (table.character(one.id) for one in people.listed(table) if among(f"The {name}", [one.name]))
    whole += [one.id for one in met if name and one.seen_by(lookup.scene_room)]
    in_sight = [one for one in people.cast(table) if one.seen_by(lookup.scene_room)]
    if whole:
        return Say(text, whole[0])
    if name and candidates(name, in_sight, _NAME):
        return Say(text, match(name, in_sight, "character", _NAME).id)
    return Say(text, name=name)


@on_tap
def _save_speech(lookup: Lookup, tap: taps.SaveSpeech, typed: Mapping[str, str]) -> Say:
    text = typed.get("text", "")
    if tap.speaker:
        return Say(text, tap.speaker)
    lookup.table.require_gm("narrate")
    return _as_the_gm(lookup, text, typed.get("as", ""))


@on_tap
def _open_speech_form(lookup: Lookup, tap: taps.OpenSpeechForm) -> Form:
    passage = speech.changeable(lookup.table, views.passage_id(tap.card))
    return views.form("Edit your words", taps.SaveEditedSpeech(tap.card), passage.text)


@on_tap
def _save_edited_speech(_lookup: Lookup, tap: taps.SaveEditedSpeech, typed: Mapping[str, str]) -> EditPassage:
    return EditPassage(views.passage_id(tap.card), typed.get("text", ""))


@on_a_message("Add to the story")
async def add_to_the_story(interaction: Interaction, message: discord.Message) -> None:
    """Keep an ordinary message in the story: one of your own, or for the GM anyone's."""

    def keep(_lookup: Lookup) -> KeepMessage:
        author = message.author
        if interaction.application_id in (author.id, message.application_id) or author == interaction.client.user:
            raise Explained("That is one of my own messages. I already keep what is said with /say, and every roll.")
        if message.is_system() or not tidy(message.content):
            raise Explained("That message has no text to add. To keep a picture, use /note add.")
        text = mentions.in_words(
            message.content, interaction, {each.id: each.display_name for each in message.mentions}
        )
        return KeepMessage(message.id, text, None if author.bot else author.id, author.display_name)

    await run(interaction, Request(keep))
