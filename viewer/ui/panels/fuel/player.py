"""A slider that plays something from its start to its end."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtWidgets import QSlider, QWidget

from viewer.ui.widgets.controls import ElidedLabel, described, icon_button, row

_STEPS = 100
_PLAYING_MS = 3500


class Player(QWidget):
    def __init__(self, name: str, tip: str, on_move: Callable[[float], object]) -> None:
        super().__init__()
        self.slider = described(QSlider(Qt.Orientation.Horizontal), name, tip)
        self.slider.setMaximum(_STEPS)
        self.slider.setFixedWidth(190)
        self.play = icon_button("play", f"Play {name.lower()}", "Play from the start, or stop", self._toggle)
        self.words = ElidedLabel()
        self._playing = QVariantAnimation(self, startValue=0, endValue=_STEPS, duration=_PLAYING_MS)
        self._playing.valueChanged.connect(self.slider.setValue)
        self.slider.actionTriggered.connect(self.stop)
        self._on_move, self._shown = on_move, _STEPS
        self.slider.valueChanged.connect(self._moved)
        self.setLayout(row(self.play, self.slider, self.words, stretch=2, margins_px=(4, 2, 4, 2), gap_px=8))

    def display(self, played: float, words: str) -> None:
        self._shown = round(played * _STEPS)
        self.slider.setValue(self._shown)
        self.words.setText(words)

    def stop(self) -> None:
        self._playing.stop()

    def _moved(self, value: int) -> None:
        if value != self._shown:
            self._on_move(value / _STEPS)

    def _toggle(self) -> None:
        if self._playing.state() == QVariantAnimation.State.Running:
            self.stop()
        else:
            self._playing.start()
