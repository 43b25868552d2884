"""Showing others what one sees: saved scenes, notes and figures."""
