"""What a phrase names, who said it, and whether it calls the referee. `Parser` is the way in."""
