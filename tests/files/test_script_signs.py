import pytest

from viewer.files.lua.signs import ScriptSigns
from viewer.files.store import DISK


@pytest.mark.parametrize(("place", "fits"), [("", True), ("a/b", True), ("a/b/c", False), (".git", False)])
def test_a_folder_is_known_by_its_scripts_up_to_two_levels_down(tmp_path, place, fits):
    (tmp_path / place).mkdir(parents=True, exist_ok=True)
    (tmp_path / place / "town.lua").write_text("spawn(1, 2)")
    assert ScriptSigns("screenplays", "spawn").fits_folder(tmp_path, DISK) == fits
