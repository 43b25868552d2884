"""The entries of the menu bar, and which of them the walk has yet to use."""

from PySide6.QtCore import SIGNAL

_NAME = "name in the walk"


class Menus:
    """Entries go by names such as "File > Save". A menu that is filled as it opens is one entry.

    Of a group of choices, such as the sizes of text, using one counts for all.
    """

    def __init__(self):
        self.entries = {}
        #: For each entry that has not been used, a tab in which it was seen.
        self.unused = {}
        #: Those that have been seen disabled or hidden, so that a chance to use them should be taken.
        self.rare = set()
        self._used, self._names_by_tip = set(), {}

    def look(self, window, tab_key):
        """Note what the menus now hold."""
        self.entries = dict(self._entries_of(window.menuBar(), ""))
        self.unused |= dict.fromkeys(sorted(self.entries.keys() - self._used), tab_key)
        self.rare |= {name for name, entry in self.entries.items() if not is_usable(entry)}

    def _entries_of(self, menu, path):
        for entry in menu.actions():
            inner = entry.menu()
            if inner and not inner.receivers(SIGNAL("aboutToShow()")):
                yield from self._entries_of(inner, f"{path}{plain(entry.text())} > ")
            elif entry.text():
                yield entry.property(_NAME) or self._meet(entry, f"{path}{plain(entry.text())}"), entry

    def _meet(self, entry, name):
        if keys := entry.shortcut().toString():
            # Its text may be another in the next window, as Play becomes Pause.
            name = self._names_by_tip.setdefault((keys, entry.statusTip()), name)
        entry.setProperty(_NAME, name)
        (entry.menu() or entry).triggered.connect(lambda *_: self._note_use(entry))
        return name

    def _note_use(self, entry):
        for each in entry.actionGroup().actions() if entry.actionGroup() else [entry]:
            self._used.add(each.property(_NAME))
            self.unused.pop(each.property(_NAME), None)


def is_usable(entry):
    return entry.isEnabled() and entry.isVisible() and bool(entry.text())


def plain(text):
    return text.replace("&", "").removesuffix("…")
