"""The words for who is in a private thread."""

from sidespeak.english import count, possessive
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.characters import shutting_out
from sidespeak_rules.engine.secrets import thread_members


def _still_in_the_thread(fact: thread_members.StillInTheThread, _voice: Voice) -> str:
    role = "stand-in" if fact.stood_in else "player"
    who = f"{possessive(fact.character.name)} {role}" if fact.character else "Someone with no character"
    where = f"the secret scene {fact.scene}" if fact.scene else "a private thread where they played"
    return (
        f"{who} no longer plays in {where}, so I have stopped showing it to them. "
        "They can still read the thread until you remove them from it in Discord, which I can't do"
    )


word(thread_members.StillInTheThread, _still_in_the_thread)
fixed(thread_members.YouAreShutOut, "The GM has shut you out of this thread, so you can't play here.")
fixed(
    thread_members.WouldLetThemIn,
    "That would bring someone into a secret scene that the GM has shut them out of. Ask the GM first.",
)
word(shutting_out.WasShutOut, lambda f, _: f"Someone is shut out of {count(len(f.threads), 'private thread')}")
word(shutting_out.WasLetIn, lambda f, _: f"Someone may play in {count(len(f.threads), 'private thread')} again")
fixed(shutting_out.CannotShutOutTheGM, "That person is a GM, and a GM can see every thread. Name someone else.")
fixed(
    shutting_out.InNoThread,
    "They are not playing in any private thread. To stop them from joining one, type this command in that thread.",
)
fixed(
    shutting_out.AlreadyShutOut,
    "They are shut out of this thread already. Remove them from it in Discord too, if you have not yet.",
)
fixed(shutting_out.NotShutOut, "They are not shut out, so there is nothing to change.")
