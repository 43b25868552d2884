import subprocess
import sys
from pathlib import Path


def test_two_thousand_random_actions_end_with_no_fault_and_undo_restores_the_bytes():
    walk = [sys.executable, "-m", "tests.safety.walk", "1", "2000"]
    ended = subprocess.run(walk, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=600)
    assert ended.returncode == 0, ended.stderr
    assert int(ended.stdout.split()[0]) > 10, "too few edits were undone to prove anything"
