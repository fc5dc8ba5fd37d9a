"""A ready-to-run blog that uses the plugin as any other site would."""
