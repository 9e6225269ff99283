"""Objecto and its variants: ring first, and name an object that fits the cards."""
