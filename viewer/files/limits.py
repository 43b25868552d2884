"""The stated limits. Input past one is refused by name before the work is done."""

from pathlib import Path

from viewer.files.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_PLACEMENTS = 5_000_000
# Each line of text costs far more memory than its bytes.
MAX_LINES = 20_000_000
MAX_NESTING = 64
# Far beyond any game's world or id, exact as a float, and small enough that no conversion of it overflows.
MAX_NUMBER = 1e15
MAX_PROBLEMS_A_CHECK = 10_000


def check_placement_count(count: int, file: Path) -> None:
    if count > MAX_PLACEMENTS:
        raise InputError(f"{count:,} placements is over the limit of {MAX_PLACEMENTS:,}", file)
