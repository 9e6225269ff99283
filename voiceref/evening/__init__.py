"""The one way to run a game: set-up, sound check, play, and again."""
