"""The code that all moves share.

Nothing here knows of any one move. It reaches them through `Topic`.
"""
