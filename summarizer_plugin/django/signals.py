"""Signals that the plugin sends."""

from django.dispatch import Signal

# A post's summary or keywords changed. Sent after commit, with the model as sender and
# `instance`, `summary` and `keywords`. Results are written without post_save.
summary_updated = Signal()

# A model was registered. For the plugin's own use.
registered = Signal()
