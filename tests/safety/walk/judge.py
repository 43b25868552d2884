"""What must hold after anything that the user does."""

import difflib
import zlib
from collections import Counter

from tests.safety.walk import internals
from tests.safety.walk.meanings import Retrace


class Judge:
    """Every change to a file's text must be explained by something that the user meant, and each explains one."""

    def __init__(self):
        self.tally = Counter()
        #: What the input being given now means. Input under way is held apart, since it outlasts other input.
        self.meant, self.typing, self.drag = [], None, None
        self.may_load = False

    def watch(self, window):
        self._window, self._texts, self._edits, self._from_disk = window, {}, [], []
        self.typing = self.drag = None
        for tab in internals.tabs(window):
            # One key can make two edits: it finishes what was under way, and then does its own work.
            internals.when_changed(tab, lambda tab=tab: self._check_text(tab))
        self.check()

    @property
    def tab(self):
        return internals.tabs(self._window)[internals.tab_widget(self._window).currentIndex()]

    @property
    def page(self):
        return internals.tab_widget(self._window).currentWidget()

    def undoing(self):
        return Retrace("undos", self._edits, backwards=True)

    def redoing(self):
        return Retrace("redos", self._edits, backwards=False)

    def check(self):
        shown = [(internals.tab_of(p).key, p.isVisible()) for p in self.page.findChildren(internals.Panel)]
        assert shown == [(self.tab.key, True)], f"the {self.tab.key} tab does not show its own panel alone: {shown}"
        assert not internals.hidden_selection(self.tab), "a row is selected whose layer is hidden"
        for tab in dict.fromkeys([*self._texts, self.tab]):
            self._check_text(tab)

    def check_saved(self):
        """A title without a star promises that the files hold what is shown."""
        if not (self._window.windowTitle().startswith("*") or internals.is_example(self.tab)):
            assert _is_as_on_disk(self.tab), "the title has no star, but the files differ from what is shown"
            self._from_disk.append(internals.texts(self.tab))

    def check_copied(self, folder):
        copies = {(file.name, file.read_bytes()) for file in folder.rglob("*") if file.is_file()}
        edited = {(path.name, data) for path, data in internals.unsaved_bytes(self.tab).items()}
        assert edited, "saving a copy made the edits count as saved"
        assert edited <= copies, "the copy does not hold the edits"
        self.tally["copies saved"] += 1

    def check_rewound(self):
        assert internals.texts(self.tab) in self._from_disk, "undoing everything did not give what was opened"

    def summary(self):
        """Where things stand, for the trail."""
        probe = " ".join(f"{number:.9g}" for number in internals.probe(self.tab))
        files = (lines for texts in self._texts.values() for _, lines in sorted(texts.items()))
        checksum = zlib.crc32("".join(map("".join, files)).encode())
        return f"{self.tab.key}, probe {probe}, row {internals.selection(self.tab)}, text {checksum:08x}"

    def _check_text(self, tab):
        before, after = self._texts.get(tab), internals.texts(tab)
        self._texts[tab] = after
        if before == after:
            return
        meanings = [meaning for meaning in (self.typing, self.drag, *self.meant) if meaning]
        fitting = [meaning for meaning in meanings if before and meaning.explains(before, after)]
        if fitting:
            meaning = fitting[0]
            self.tally[meaning.name] += 1
            self.meant = [other for other in self.meant if other is not meaning]
            self.typing = self.drag = None
            if not isinstance(meaning, Retrace):
                self._edits.append((before, after))
        else:
            loaded = before is None or (self.may_load and _is_as_on_disk(tab))
            assert loaded, f"nobody meant this:\n{_difference(before, after)}\nMeant: {list(map(_told, meanings))}"
            self._from_disk.append(after)


def _is_as_on_disk(tab):
    return all(path.read_bytes() == data for path, data in internals.bytes_to_save(tab).items())


def _told(meaning):
    return meaning.name, sorted(f"{path.name}:{line}" for path, line in getattr(meaning, "rows", ()))


def _difference(before, after):
    lines = []
    for path in sorted({*before, *after}):
        lines += difflib.unified_diff(before.get(path, ()), after.get(path, ()), path.name, path.name, n=0)
    return "".join(lines[:20])
