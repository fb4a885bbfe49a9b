"""The words for adding and removing assistant GMs."""

from sidespeak.features.shared.voice import fixed, word
from sidespeak_rules.moves.campaign import assistants

fixed(assistants.AssistantAdded, "The campaign has a new assistant GM")
word(
    assistants.YouAreAnAssistant,
    lambda _, v: f"You are now an assistant GM of {v.table.campaign.name}. Use /gm to help run the game.",
)
fixed(assistants.AssistantRemoved, "The GM has removed an assistant GM")
fixed(assistants.YouAreNoLongerAnAssistant, "You are no longer an assistant GM. Any characters you play stay yours.")
fixed(assistants.SecretsClosed, "That assistant can no longer see the GM's secrets")
fixed(assistants.OnlyTheMainGM, "An assistant can't change who the GMs are. Ask the main GM.")
fixed(assistants.AlreadyAGM, "That person is already one of the GMs. To see them all, use /campaign gm by itself.")
fixed(assistants.NotAnAssistant, "That person is not an assistant GM. To see who is, use /campaign gm by itself.")
fixed(
    assistants.WouldBringBackAnAssistant,
    "The last thing that happened was removing an assistant GM, and undoing it would show them your secrets again. "
    "If you want that, or want to undo something earlier, use /undo and choose the entry.",
)
