"""A host's rows and fields, as posts."""
