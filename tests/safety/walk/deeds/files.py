"""Opening, saving and comparing."""

from tests.safety.samples import broken_copy
from tests.safety.walk import internals
from tests.safety.walk.deeds import deed
from tests.safety.walk.deeds.editing import command_a_row
from tests.safety.walk.user import EDITED_GAMES

_COMPARE = "File > Compare with > "
_BASELINES = ("The saved files", "A git commit", "Another file", "Another folder")


@deed(10)
def open_sample(user):
    user.open(user.sample(), waits=False)


@deed(5)
def open_broken(user):
    if (path := user.sample()).is_file():
        user.open(broken_copy(path, user.answers.new_path(), user.random), waits=False)


@deed(6, "copies saved")
def save_a_copy(user):
    if not internals.unsaved_bytes(user.tab):
        command_a_row.do(user)
    user.answers.given_folder = None
    user.use("File > Save a copy")
    if user.answers.given_folder:
        user.judge.check_copied(user.answers.given_folder)


@deed(2)
def reload(user):
    user.hands.press("F5")


@deed(2)
def close_files(user):
    user.hands.press("Ctrl+W")


@deed(1, "restarts")
def restart(user):
    user.restart()


@deed(8, *(f"worlds left with edits in {game}" for game in EDITED_GAMES))
def switch_world(user):
    _open_checkout(user)
    if not internals.unsaved_bytes(user.tab):
        _edit_here(user)
    with user.counting(
        f"worlds left {'with' if internals.unsaved_bytes(user.tab) else 'without'} edits in {user.tab.key}",
        internals.world,
    ):
        user.switch_world()
    user.interrupt()


@deed(10, "changes taken back", *(f"comparisons with {name.lower()}" for name in _BASELINES))
def compare(user):
    _open_checkout(user)
    _edit_here(user)
    wanted = [name for name in _BASELINES if not user.judge.tally[f"comparisons with {name.lower()}"]]
    name = user.pick(wanted or _BASELINES)
    if name.startswith("Another"):
        others = {"swg": "tessara_6_2_ws.tab", "topaz": "npc_list.sql"}
        path = user.sample(user.tab.key, others.get(user.tab.key, "") if name.endswith("file") else user.tab.key)
        user.answers.to_open = user.as_first_copied(path)
    user.use(_COMPARE + name)
    user.answers.to_open = None
    user.hands.wait(300)
    user.hands.wait_for_work()
    user.judge.tally[f"comparisons with {name.lower()}"] += internals.change_count(user.tab) is not None
    for _ in range(user.random.randint(1, 2)):
        user.hands.press(user.pick(["Ctrl+]", "Ctrl+["]))
        user.click(*user.named("Take back"))
        user.hands.wait(300)


def _open_checkout(user):
    user.go_where_rows_are_edited()
    if internals.world(user.tab) is None:
        user.open(user.sample(user.tab.key, user.tab.key))


def _edit_here(user):
    if user.select_a_row(user.tab.key):
        user.hands.press(user.pick(["Left", "]", "Del", "Ctrl+D"]))
