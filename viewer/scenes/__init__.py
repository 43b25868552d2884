"""Saved scenes: what a tab shows, as a small file that opens to the same picture and numbers."""
