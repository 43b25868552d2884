"""The Topaz tab: the facing dial and the zone map."""
