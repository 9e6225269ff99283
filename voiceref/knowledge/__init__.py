"""What fits a card. `Knowledge` in opinions.py is the way in."""
