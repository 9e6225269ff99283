"""Kto z Kim?: characters are argued off the table until one is left to take the challenge."""
