"""Topaz and LandSandBoat: headings in 256ths of a turn, and height that grows downwards."""
