"""Keywords: candidate phrases, their scores, and tag suggestions."""
