"""Rows on a map, for any game: the map, the outline, the layers and the commands that edit them."""
