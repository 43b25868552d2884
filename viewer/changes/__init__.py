"""Two versions of any game's files, held against each other. The pairing of their rows is in `viewer.rows`. No Qt.

`sides` reads the two versions. On the command line, `diff` finds what differs and `new_problems` what that broke.
In the window, the user chooses a `baseline` and is shown a `comparison`. Both describe a change by `wording`.
"""
