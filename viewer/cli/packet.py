"""The `packet` command, which decodes OutSim packets."""

import json
from typing import Annotated

import typer

from viewer.cli.cases import answer_each
from viewer.cli.streams import input_lines
from viewer.files.errors import InputError
from viewer.games.lfs.formats.packet_text import field_rows, record, summary
from viewer.games.lfs.formats.pasted_packet import packet_texts, read_hex
from viewer.games.lfs.packet import Packet, decode, read_opts

_FLOAT32_DIGITS = 9


def packet(
    digits: Annotated[list[str] | None, typer.Argument(metavar="[HEX]", show_default=False)] = None,
    opts: Annotated[str, typer.Option(metavar="HEX", help="OutSim Opts as in cfg.txt: 0 is classic.")] = "auto",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Decode a Live for Speed OutSim packet. Without HEX, reads a packet a line, or hex dumps, from standard input."""
    chosen, written = read_opts(opts), _as_json if as_json else _as_table

    def answer(text: str) -> str:
        return written(decode(read_hex(text), chosen))

    if digits:
        answer_each(digits, answer)
        return
    for number, text in packet_texts(input_lines()):
        try:
            print(answer(text), flush=True)
        except InputError as error:
            raise InputError(f"line {number} of standard input: {error}") from error


def _as_json(decoded: Packet) -> str:
    return json.dumps(record(decoded), allow_nan=False)


def _as_table(decoded: Packet) -> str:
    rows = field_rows(decoded, _FLOAT32_DIGITS)
    name_width = max(len(row.name) for row in rows)
    lines = (
        f"{row.offset:>3}  {row.data.hex(' ', -4):<26}  {row.name:<{name_width}}  {row.value}"
        + (f"  ({row.meaning})" if row.meaning else "")
        for row in rows
    )
    return "\n".join([summary(decoded), *lines])
