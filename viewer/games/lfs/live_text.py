"""What the listener has to say: how to point the game at it, and what has arrived."""

from viewer.games.lfs.formats.packet_text import summary
from viewer.games.lfs.recorder import Recorder
from viewer.games.lfs.timing import mishaps
from viewer.geometry.numbers import counted

WHAT_TO_CHECK = (
    "Nothing is arriving. Check that:\n"
    "• cfg.txt has the lines below, saved while the game was closed\n"
    "• the view is cockpit or custom\n"
    "• you are driving, or in a single-player replay\n"
    "• no firewall blocks this UDP port"
)


def sentence(cause: str) -> str:
    """An error's cause as it is shown on its own."""
    return cause and f"{cause[0].upper()}{cause[1:]}."


def cfg_lines(address: str, port: int, opts: int | None) -> str:
    """What the game's cfg.txt needs in order to send here."""
    settings = {"Mode": 2, "Delay": 1, "IP": address, "Port": port, "ID": 0, "Opts": f"{opts or 0:x}"}
    return "\n".join(f"OutSim {name} {value}" for name, value in settings.items())


def status_text(recorder: Recorder, port: int | None, now_s: float) -> str:
    lines = ["Not listening." if port is None else f"Port {port}: {recorder.rate_hz(now_s):,.0f} Hz"]
    if recorder.last_packet is not None and (lap := recorder.lap):
        found = mishaps(lap)
        restarts = f", {counted(recorder.restarts, 'restart')}" if recorder.restarts else ""
        lines += [
            f"{counted(len(recorder), 'sample')} kept",
            f"{found.lost_text}, {found.gaps_text}{restarts}",
            summary(recorder.last_packet),
        ]
    if recorder.forgotten:
        lines.append(f"The oldest {recorder.forgotten:,} were dropped to make room.")
    return "\n".join(lines)


def unused_text(recorder: Recorder) -> str:
    """The packets that gave no sample, by their reasons."""
    counts = recorder.refused.most_common()
    return "\n\n".join(f"{counted(count, 'packet')} not used: {reason}." for reason, count in counts)
