"""The rules of Spirit of the Islands: standard library only, with no I/O, clock or randomness.

A `Game` holds a campaign. A move checks who is asking, changes the game or raises `Refused`.

>>> from sidespeak_rules.dice import Dice
>>> from sidespeak_rules.game import Game
>>> from sidespeak_rules.moves import answering, attacking, npcs
>>> faces = iter([1, 1, 0, 0] + [0, 0, 0, -1])
>>> game = Game.new("The Reef", gm=1, dice=Dice(fudge=lambda: next(faces)))
>>> _ = npcs.add(game, "Ogre", skills="Fists 3")
>>> _ = npcs.add(game, "Sentry", skills="Athletics 2, Endurance 1")
>>> attacking.attack(game, "Sentry", as_="Ogre")
>>> answering.accept(game)
>>> game.events[-1].text
'Ogre hits Sentry for 4: Health box 4.'
"""
