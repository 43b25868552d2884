import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("last_words", [b"", b'{"queue": [[[0.5, "00'])
def test_the_relay_ends_and_frees_its_port_when_its_pipes_close_as_those_of_a_killed_window_do(last_words):
    command = [sys.executable, "-S", "-m", "viewer.games.lfs.relay"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, cwd=Path(__file__).parents[3], **pipes) as relay:
        try:
            relay.stdin.write(b'{"listen": ["127.0.0.1", 0]}\n' + last_words)
            port = json.loads(relay.stdout.readline())["answer"]["port"]
            relay.stdout.close()
            relay.stdin.close()
            assert relay.wait(20) == 0
        finally:
            relay.kill()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as successor:
        successor.bind(("127.0.0.1", port))
