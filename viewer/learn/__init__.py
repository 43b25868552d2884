"""Lessons, drills, diagnosis and reference tables. They judge frozen snapshots, and know no Qt."""
