"""Finds the faces and nodes of a mesh that a game would draw wrongly."""
