"""The plugin on a plain Django site: sync, saves, search, related posts and the admin list."""
