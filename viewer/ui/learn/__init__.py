"""Lessons, drills and Diagnose, on a card above the inspector; and the reference tables."""
