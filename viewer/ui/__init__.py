"""The window. It draws the model's snapshots and sends the model changes; it holds no coordinate maths."""

import PySide6  # noqa: F401 - pyqtgraph takes PyQt6 if that is installed, unless PySide6 came first
