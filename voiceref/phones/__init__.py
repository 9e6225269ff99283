"""The guests' phones as buzzers, ballots and hands of cards, with a listener of their own."""
