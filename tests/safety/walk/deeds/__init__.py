"""The things that the user does. Each is a function of the `User`."""

from typing import NamedTuple


class Deed(NamedTuple):
    do: object
    #: How often it is done, beside the others.
    weight: int
    #: What it should add to the tally. Until it has, it is tried more often.
    aims: tuple


def deed(weight, *aims):
    return lambda function: Deed(function, weight, aims)
