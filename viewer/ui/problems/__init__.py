"""The list of problems under the picture."""
