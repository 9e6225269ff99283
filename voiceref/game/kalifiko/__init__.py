"""Kalifiko, Plus and Minus: the speaker names an object, and the quickest plays a qualifier on it.

The players hold the cards, so the app keeps no hands, and names a player only when it was told who.
"""
