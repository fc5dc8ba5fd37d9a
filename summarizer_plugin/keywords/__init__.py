"""Keywords: candidate phrases and their scores."""
