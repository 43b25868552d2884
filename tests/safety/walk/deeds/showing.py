"""Teaching and sharing: Present, text size, notes, scenes, figures and lessons."""

from PySide6.QtWidgets import QLineEdit, QPushButton

from tests.safety.walk import internals
from tests.safety.walk.deeds import browsing, deed


@deed(1, "presentations")
def present(user):
    user.calm()
    user.hands.press("F11")
    user.judge.tally["presentations"] += internals.is_presenting(user.window)
    for _ in range(4):
        user.pick([browsing.click, browsing.start_drag, browsing.key, browsing.go_to, browsing.shortcut]).do(user)
    user.hands.wait(20)


@deed(8)
def tidy_up(user):
    user.tidy_up()
    if not user.hands.command("Ctrl+0").isChecked():
        user.hands.press("Ctrl+0")


@deed(5, "notes pinned")
def pin_a_note(user):
    browsing.click.do(user)
    with user.counting("notes pinned", internals.notes):
        user.use("Edit > Pin a note")


@deed(4, "scenes opened again")
def save_and_open_a_scene(user):
    user.calm()
    user.use("File > Save scene")
    if scenes := sorted(user.folder.glob("*.coordscope")):
        user.open(scene := user.pick(scenes))
        user.judge.tally["scenes opened again"] += internals.last_said(user.window) == f"Opened {scene.name}"


@deed(2, "figures exported")
def export_a_figure(user):
    user.calm()
    user.use("File > Export figure")
    user.hands.wait_for_work()
    user.judge.tally["figures exported"] += internals.last_said(user.window).startswith("Exported")


@deed(1, "own lessons taken")
def take_an_own_lesson(user):
    # Beside any work a lesson gets a window of its own, which the walk only closes.
    user.answers.discards = True
    user.restart()
    user.answers.discards, user.answers.to_open = False, user.sample("shared", "lesson.toml")
    user.use("Learn > Open a lesson")
    user.hands.wait_for_work()
    user.judge.tally["own lessons taken"] += internals.practice_card(user.window) is not None
    work_the_card.do(user)


@deed(10)
def work_the_card(user):
    for _ in range(3):
        if card := internals.practice_card(user.window):
            for field in user.visible(QLineEdit, card)[:1]:
                user.type_anything(field)
            user.click(*user.random.sample(buttons := user.visible(QPushButton, card), min(len(buttons), 1)))
            user.hands.wait_for_work()
