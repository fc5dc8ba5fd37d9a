"""From a save to a stored result."""
