"""Sending datagrams to an address that the user typed. It imports little, since the relay starts with it."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from select import select
from typing import NamedTuple

from viewer.files.errors import InputError, quoted

LOOPBACK = "127.0.0.1"
LARGEST_DATAGRAM = 65535

_TARGET = re.compile(r"(?:(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>[\w.-]*)) *: *)?(?P<port>[0-9]{1,9})")


class Target(NamedTuple):
    """Where packets go: an IP address in numbers, and a UDP port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET6 if ":" in self.host else socket.AF_INET

    def is_own(self, port: int | None) -> bool:
        """Whether it is this port of this computer."""
        if port != self.port:
            return False
        # Only an address of this computer can be bound.
        with suppress(OSError), socket.socket(self.family, socket.SOCK_DGRAM) as trial:
            trial.bind((self.host, 0))
            return True
        return False


def read_target(text: str) -> Target:
    """HOST:PORT, or a port alone for this computer. Looking up a host's name can take seconds."""
    if not (found := _TARGET.fullmatch(text.strip())):
        raise InputError(f"{quoted(text)} is not an address: write HOST:PORT, such as {LOOPBACK}:4123, or only a port")
    host, port = found["ipv6"] or found["host"] or LOOPBACK, int(found["port"])
    if not 0 < port <= 65535:
        raise InputError(f"a port is from 1 to 65535, and {port} is not")
    if found["ipv6"] or re.fullmatch("[0-9.]+", host):
        try:
            return Target(str(ipaddress.ip_address(host)), port)
        except ValueError:
            raise InputError(f"{quoted(host)} is not an IP address") from None
    try:
        answers = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError):
        raise InputError(f"no computer is known by the name {quoted(host)}") from None
    # The game speaks only IPv4, so that is what programs made for it listen on.
    return Target(str(min(answers, key=lambda answer: answer[0] != socket.AF_INET)[4][0]), port)


def read_targets(text: str) -> list[Target]:
    """Addresses with commas or spaces between them, each once."""
    words = re.sub(" *: *", ":", text).replace(",", " ").replace(";", " ").split()
    return list(dict.fromkeys(map(read_target, words or [text])))


def refuse_own(targets: Iterable[Target], listening_port: int | None) -> None:
    for target in targets:
        if target.is_own(listening_port):
            raise InputError(f"{target} is this listener's own port, so the packets would only come back to it")


class Outlet:
    """A socket aimed at one target. Unless it `waits`, a full send buffer is an error, and holds up nothing."""

    def __init__(self, target: Target, *, waits: bool = False) -> None:
        self.target = target
        try:
            with ExitStack() as on_failure:
                self._socket = on_failure.enter_context(socket.socket(target.family, socket.SOCK_DGRAM))
                self._socket.setblocking(waits)
                # Only a connected socket hears that the port is closed.
                self._socket.connect(target)
                on_failure.pop_all()
        except OSError as error:
            raise self._refusal(error) from error
        self.own_port: int = self._socket.getsockname()[1]

    def send(self, data: bytes) -> None:
        """Raises `InputError` if this packet, or over a network an earlier one, was turned away."""
        try:
            self._socket.send(data)
            if select([self._socket], [], [], 0)[0]:
                self._socket.recv(LARGEST_DATAGRAM)  # It raises the refusal, or drops a reply.
        except OSError as error:
            raise self._refusal(error) from error

    def close(self) -> None:
        self._socket.close()

    def _refusal(self, error: OSError) -> InputError:
        if isinstance(error, ConnectionRefusedError | ConnectionResetError):
            return InputError(f"nothing is listening on {self.target}: start your program, or check its UDP port")
        return InputError(f"packets cannot be sent to {self.target}: {error.strerror}")
