"""What a reader may see, and search over querysets."""
