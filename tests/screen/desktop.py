"""An X server of a job's own, and the hands and eyes of a user in front of it. Every wait has a deadline."""

import os
import re
import subprocess
import time

import numpy as np
from PIL import ImageGrab

DEADLINE_S = 30
_POLL_S = 0.03


class Desktop:
    def __init__(self, command, folder, processes):
        """Whatever it starts ends when the `ExitStack` of `processes` closes."""
        self._command, self._folder, self._processes = command, folder, processes
        self._log = folder / "program.log"
        self._program = None
        # Nothing else is inherited, so neither the user's settings nor their own desktop can be reached.
        self._environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(folder)}
        for kind in ("config", "data", "cache", "state"):
            self._environment[f"XDG_{kind.upper()}_HOME"] = str(folder / kind)
        self._start_display()

    def start(self, *paths, title):
        self._program = self._spawn([*self._command, *paths], self._log)
        self.wait_for_title(title)

    def quit(self):
        self.keys("ctrl+q")
        status = self._program.wait(DEADLINE_S)
        assert (status, "Traceback" in self._log.read_text()) == (0, False), self._log.read_text()

    # Hands

    def keys(self, *names):
        self._xdotool("key", *names)

    def open_menus(self, *keys):
        """Each key opens a menu, and the next waits for it: one sent while a menu takes the keyboard can be lost."""

        def windows():
            return len(self._output("xdotool", "search", "--onlyvisible", "--class", "").split())

        for key in keys:
            before = windows()
            self.keys(key)
            self.wait_for(f"the menu of {key}", windows, lambda count, before=before: count > before)

    def enter(self, text):
        self._xdotool("type", "--delay", 2, "--", text)
        self.keys("Return")

    def go_to(self, text):
        """Leaves the keys with the picture."""
        self.keys("ctrl+g")
        self.enter(text)
        self.keys("Escape")

    def answer_file_dialog(self, title, path):
        self.wait_for_title(title)
        self.enter(path)
        self.wait_for_title(" - Coordscope")

    def point_at(self, pixel):
        self._xdotool("mousemove", *np.round(pixel).astype(int))

    def click(self, pixel):
        self.point_at(pixel)
        self._xdotool("click", 1)

    def pull(self, start, end):
        """A drag with the button still held."""
        self.point_at(start)
        self._xdotool("mousedown", 1)
        for pixel in np.linspace(start, end, 4)[1:]:
            self.point_at(pixel)

    def let_go(self):
        self._xdotool("mouseup", 1)

    def drag(self, start, end):
        self.pull(start, end)
        self.let_go()

    # Eyes

    def screen(self):
        """As (height, width, 3) RGB."""
        return np.asarray(self._grab(), np.int16)

    def title(self):
        """Of the window that has the keyboard."""
        return self._output("xdotool", "getwindowfocus", "getwindowname")

    def clipboard(self):
        return self._output("xclip", "-selection", "clipboard", "-out")

    def wait_for(self, what, look, accept=bool):
        """The first result of `look` that is not None and is accepted."""
        deadline = time.monotonic() + DEADLINE_S
        while (seen := look()) is None or not accept(seen):
            if time.monotonic() > deadline or (self._program and self._program.poll() is not None):
                raise AssertionError(f"waited in vain for {what}; the last look gave {seen!r}\n{self._evidence()}")
            time.sleep(_POLL_S)
        return seen

    def wait_for_title(self, part):
        self.wait_for(f"{part!r} in the title", self.title, lambda title: part in title)

    def see(self, what, find, accept=lambda found: True):
        """What `find` finds on the screen, once it is accepted and has come to rest."""
        earlier = None

        def look():
            nonlocal earlier
            before, earlier = earlier, find(self.screen())
            return earlier if np.array_equal(before, earlier) else None

        return self.wait_for(what, look, accept)

    def save(self):
        self.wait_for_title("* ")
        self.keys("ctrl+s")
        self.wait_for("the title to lose its star", self.title, re.compile(r"[^*]+ - Coordscope").fullmatch)

    def _start_display(self):
        number = self._folder / "display"
        self._spawn(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"], number, subprocess.DEVNULL)
        self._environment["DISPLAY"] = ":" + self.wait_for("Xvfb", number.read_text, lambda text: "\n" in text).strip()
        # Without a window manager, no dialog would get the keyboard.
        self._spawn(["openbox", "--startup", "touch managed"], self._folder / "openbox.log")
        self.wait_for("openbox", (self._folder / "managed").exists)

    def _spawn(self, command, log, errors=subprocess.STDOUT):
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=errors, cwd=self._folder, env=self._environment)
        self._processes.callback(_end, process)
        return process

    def _xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._environment, timeout=DEADLINE_S, check=True)

    def _output(self, *command):
        """Empty while there is nothing to tell."""
        done = subprocess.run(command, env=self._environment, timeout=DEADLINE_S, capture_output=True, encoding="utf-8")
        return done.stdout.removesuffix("\n")

    def _grab(self):
        return ImageGrab.grab(xdisplay=self._environment["DISPLAY"])

    def _evidence(self):
        if self._program is None:
            return ""
        self._grab().save(picture := self._folder / "screen.png")
        return f"The screen is in {picture}. The program's status is {self._program.poll()}.\n{self._log.read_text()}"


def _end(process):
    """Asks first, so that Xvfb removes its socket."""
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
