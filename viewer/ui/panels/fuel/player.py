"""The slider that plays the conversion."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtWidgets import QSlider, QWidget

from viewer.games.fuel.settings import FuelSettings
from viewer.ui.widgets.controls import ElidedLabel, described, icon_button, row

_STEPS = 100
_PLAYING_MS = 3500


class Player(QWidget):
    def __init__(self, on_move: Callable[[float], object]) -> None:
        super().__init__()
        tip = "From the file's numbers as they are, to the finished conversion"
        self.slider = described(QSlider(Qt.Orientation.Horizontal), "Conversion", tip)
        self.slider.setMaximum(_STEPS)
        self.slider.setFixedWidth(190)
        self.play = icon_button("play", "Play", "Play the conversion from the start, or stop", self._toggle)
        self.words = ElidedLabel()
        self._playing = QVariantAnimation(self, startValue=0, endValue=_STEPS, duration=_PLAYING_MS)
        self._playing.valueChanged.connect(self.slider.setValue)
        self.slider.actionTriggered.connect(self.stop)
        self._on_move, self._shown = on_move, _STEPS
        self.slider.valueChanged.connect(self._moved)
        self.setLayout(row(self.play, self.slider, self.words, stretch=2, margins_px=(4, 2, 4, 2), gap_px=8))

    def display(self, settings: FuelSettings) -> None:
        self._shown = round(settings.played * _STEPS)
        self.slider.setValue(self._shown)
        self.words.setText(settings.chosen.playing_words(settings.played))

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
