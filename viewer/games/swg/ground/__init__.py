"""The land and the rooms under a scene's rows.

`ground_finder` reads what the rows name into `files.GroundFiles`, which no edit changes. `Scene.site` lays that out
by the rows of the moment, as a `site.Site`: the placed buildings, and one surface of them and the land.
"""
