"""Coordscope: see, learn and debug game coordinates."""
