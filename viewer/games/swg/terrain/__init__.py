"""A planet's ground. `trn_file.read_terrain` gives a `surface.Terrain`, which `lay_file` helps to flatten.

A .trn file holds no height map, but a tree of layers that gives a *post* height at any (x, z). The game joins posts
2 m apart with triangles, and that is the ground. The layers work in float32, in the engine's order of operations:
rounding is part of the landscape, and in float64 single points move by metres.
"""
