"""Whether two objects are the same. `Judge` is the way in."""
