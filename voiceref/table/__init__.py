"""One game in play: the loop, its clock, its commands, and what it says and reports."""
