"""Loopback sockets of the test's own, and an OutSim decoder that owes nothing to ours."""

import socket
import struct
from contextlib import contextmanager


@contextmanager
def open_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as opened:
        opened.bind(("127.0.0.1", 0))
        opened.setblocking(False)
        yield opened


@contextmanager
def closed_port():
    """A port that refuses packets, yet stays ours: its socket takes only its own."""
    with open_port() as opened:
        opened.connect(opened.getsockname())
        yield port_of(opened)


def port_of(opened):
    return opened.getsockname()[1]


def waiting(opened):
    packets = []
    try:
        while True:
            packets.append(opened.recv(65535))
    except BlockingIOError:
        return packets


def times_ms(packets):
    return [struct.unpack("<I60x", packet)[0] for packet in packets]
