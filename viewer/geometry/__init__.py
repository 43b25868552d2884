"""Transforms, frames, headings and rotations. Knows no game.

Notation, everywhere: column vectors, float64, and `b_from_a` maps numbers in frame a to numbers in b.
"""
