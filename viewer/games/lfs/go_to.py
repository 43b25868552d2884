"""What Go to reads: packets, and positions in metres or raw."""

from collections.abc import Sequence

from viewer.games.go_to import GoTo, Reading, reading_in
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.pasted_packet import is_packet_text, read_hex
from viewer.games.lfs.frames import RAW, WORLD
from viewer.games.lfs.lap import lap_of_one
from viewer.games.lfs.packet import LIMITS, decode
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot


class LfsGoTo(GoTo[Circuit, LfsSettings]):
    hint = "983040, 1966080, 983040"

    def read_text(self, snapshot: LfsSnapshot, text: str) -> Sequence[Reading]:
        if not is_packet_text(text):
            return ()
        packet = decode(read_hex(text))
        return (Reading(f"an OutSim packet ({packet.format.name})", lap_of_one(packet).pose(0)),)

    def read_numbers(self, snapshot: LfsSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        """Whole numbers too large to be metres are raw."""
        is_raw = all(n == round(n) for n in numbers) and any(abs(n) > LIMITS["Pos"] for n in numbers)
        return (reading_in(snapshot, RAW.name if is_raw else WORLD.name, numbers),)
