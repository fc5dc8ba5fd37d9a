"""Keeping a whole site in step: sweep, sync, rebuild and health."""
