import pytest

from viewer.files.source import Source
from viewer.model.watching import Watcher
from viewer.ui.shell.application import settle


@pytest.mark.parametrize("count", [3, 300])
def test_only_a_new_file_of_a_watched_kind_is_news(user, tmp_path, count):
    (folder := tmp_path / "tables").mkdir()
    source, watcher = Source(), Watcher(user.window.desk)
    for number in range(count):
        (file := folder / f"{number}.tab").write_text("x")
        source.read(file)
    (folder / "passed_over.tab").write_text("x")
    watcher.watch(source.seen, is_same_document=False)
    settle(user.window)
    with user.qtbot.waitSignal(watcher.changed) as news:
        for name in ("new.txt", "new.tab"):
            (folder / name).write_text("x")
    assert news.args == [{folder / "new.tab"}]
