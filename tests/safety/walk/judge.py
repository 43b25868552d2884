"""What must hold after anything that the user does."""

import difflib
import zlib
from collections import Counter

from tests.safety.walk import internals
from tests.safety.walk.meanings import Demonstration, Retrace, difference


class Judge:
    """Every change to a file's text must be explained by something that the user meant, and each explains one."""

    def __init__(self, answers):
        self._answers = answers
        self.tally = Counter()
        #: What the input being given now means. Input under way is held apart, since it outlasts other input.
        self.meant, self.typing, self.drag = [], None, None
        #: What was asked for, and is done once a worker has finished.
        self.awaited = None
        self.may_load = False
        #: While a key is pressed with a button held, it gives what that key means for the selection as it is now.
        #: The key first finishes the drag, which may select other rows, or take its own to other lines.
        self.means_now = None

    def watch(self, window):
        self._window, self._texts, self._held, self._edits, self._from_disk = window, {}, {}, [], set()
        self.typing = self.drag = self.awaited = None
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
            is_saved = all(_is_on_disk(*file) for file in internals.bytes_to_save(self.tab).items())
            assert is_saved, "the title has no star, but the files differ from what is shown"
            self._from_disk |= internals.texts(self.tab).items()

    def check_copied(self, folder):
        copies = {(file.name, file.read_bytes()) for file in folder.rglob("*") if file.is_file()}
        edited = {(path.name, data) for path, data in internals.unsaved_bytes(self.tab).items()}
        assert edited, "saving a copy made the edits count as saved"
        assert edited <= copies, "the copy does not hold the edits"
        self.tally["copies saved"] += 1

    def check_rewound(self):
        strange = [path.name for path, lines in internals.texts(self.tab).items() - self._from_disk if lines]
        assert not strange, f"undoing everything did not give {strange} as opened"

    def summary(self):
        """Where things stand, for the trail."""
        probe = " ".join(f"{number:.9g}" for number in internals.probe(self.tab))
        files = (lines for texts in self._texts.values() for _, lines in sorted(texts.items()))
        checksum = zlib.crc32("".join(map("".join, files)).encode())
        return f"{self.tab.key}, probe {probe}, row {internals.selection(self.tab)}, text {checksum:08x}"

    def _check_text(self, tab):
        before, after = self._texts.get(tab, {}), internals.texts(tab)
        held, self._held[tab], self._texts[tab] = self._held.get(tab), internals.bytes_to_save(tab), after
        if not (changed := difference(before, after)):
            self._think_again()
            return
        meanings = [meaning for meaning in (self.typing, self.drag, *self.meant, self.awaited) if meaning]
        is_as_on_disk = all(_is_on_disk(path, self._held[tab][path]) for path in changed.keys() & after.keys())
        # Other files have been opened, which is no edit whatever else was meant.
        opens = is_as_on_disk and bool(after.keys() - before.keys())
        fitting = [] if opens else [each for each in meanings if self._fits(each, tab, before, after)]
        if fitting:
            self._count(fitting[0], tab, changed)
            return
        loaded = held is None or (self.may_load and is_as_on_disk)
        assert loaded, f"nobody meant this:\n{_told_difference(changed)}\nMeant: {list(map(_told, meanings))}"
        lost = [path.name for path in changed.keys() & before.keys() if not _is_on_disk(path, held[path])]
        assert not lost or self._answers.gave_up_edits, f"the edits of {lost} are lost, and nobody was asked"
        self._from_disk |= {(path, after[path]) for path in changed.keys() & after.keys()}

    def _think_again(self):
        if self.means_now:
            self.meant = [*self.means_now(), *(each for each in self.meant if isinstance(each, Demonstration))]

    def _fits(self, meaning, tab, before, after):
        is_allowed = internals.is_example(tab) or not isinstance(meaning, Demonstration)
        return before and is_allowed and meaning.explains(before, after)

    def _count(self, meaning, tab, changed):
        self.tally[meaning.name] += 1
        if not isinstance(meaning, Demonstration):
            self.meant = [other for other in self.meant if other is not meaning]
        if meaning is self.awaited:
            self.awaited = None
        if meaning is self.drag:
            self._think_again()
        self.typing = self.drag = self.means_now = None
        if not isinstance(meaning, Retrace):
            self._edits.append(changed)
            self.tally.update({f"edits of {tab.key} {path.suffix}" for path in changed})


def _is_on_disk(path, encoded):
    return encoded() == (path.read_bytes() if path.exists() else b"")


def _told(meaning):
    return meaning.name, sorted(f"{path.name}:{line}" for path, line in getattr(meaning, "rows", ()))


def _told_difference(changed):
    lines = []
    for path, (old, new) in sorted(changed.items()):
        lines += difflib.unified_diff(old, new, path.name, path.name, n=0)
    return "".join(f"{line[:200]!r}\n" for line in lines[:20])
