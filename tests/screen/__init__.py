"""One short job a tab, done in the real window from outside. Nothing here imports `viewer`."""
