"""The zones' navmeshes, as the map and the checks use them."""
