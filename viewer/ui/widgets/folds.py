"""Which sections each tab has open."""

from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.preferences import Preferences


class Folds:
    """The open sections of each tab, kept between runs. What a lesson opens is only lent."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.lent: set[str] = set()

    def is_open(self, game: str, topic: str, default: bool) -> bool:
        return topic in self.lent or self._preferences.flag(f"unfolded/{game}/{topic}", default)

    def remember(self, game: str, topic: str, is_open: bool) -> None:
        self.lent.discard(topic)
        self._preferences.set(f"unfolded/{game}/{topic}", is_open)

    def adopt(self, game: str, section: Section) -> None:
        """Take charge of a section that belongs to one tab."""
        section.set_open(self.is_open(game, section.title, section.is_open))
        section.toggled.connect(lambda is_open: self.remember(game, section.title, is_open))
