"""Pictures that the bot draws itself: the board, and its emoji.

Only one thread at a time may paint.
"""
