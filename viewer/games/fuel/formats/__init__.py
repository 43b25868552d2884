"""Reads and writes OBJ, MTL, glTF and GLB."""
