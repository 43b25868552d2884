"""Why is it there? Redoes a conversion with each known mistake, alone and in pairs, to find which explain it."""

from viewer.learn.diagnosis.verdict import Diagnosis

__all__ = ["Diagnosis"]
