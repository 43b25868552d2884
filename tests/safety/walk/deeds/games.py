"""What only one game's tab has."""

from tests.safety.walk import internals
from tests.safety.walk.deeds import deed
from tests.safety.walk.network import PROGRAM_PORTS


@deed(5, "edits of corsixth .lua")
def drag_a_footprint(user):
    user.show("corsixth")
    if not any(hasattr(view, "grids") for view in user.views()):
        user.click(*user.named("Footprints"))
        user.hands.wait(20)
    user.take_move_tool()
    for view in user.views():
        if hasattr(view, "grids") and (pixels := internals.footprint_pixels(view)):
            user.hands.hold(view, user.pick(pixels))
            user.drag_on(view)
            user.interrupt()
            user.hands.release()


@deed(3, "importers chosen")
def choose_an_importer(user):
    user.show("fuel")
    for name in ("File's convention", "Target")[: user.random.randint(0, 2)]:
        user.step_through(*user.named(name))
    with user.counting("importers chosen", internals.settings):
        user.step_through(*user.named("Via"))
    user.hands.wait(20)


@deed(2, "Euler turns played")
def play_euler_turns(user):
    user.show("fuel")
    if not user.named("Play turns"):
        user.click(*user.named("Euler turns"))
    user.type_number()
    with user.counting("Euler turns played", internals.settings):
        user.click(*user.named("Play turns"))
        user.hands.wait(300)


@deed(3, "ghosts chosen")
def race_a_ghost(user):
    user.show("lfs")
    if user.chance(0.5):
        user.open(user.sample("lfs", "laps.csv"))
    user.step_through(*user.named("Lap"))
    user.answers.to_open = user.sample("lfs", "rival.csv")
    with user.counting("ghosts chosen", lambda tab: internals.settings(tab).ghost):
        user.step_through(*user.named("Ghost"))
        user.hands.wait_for_work()
    user.answers.to_open = None
    user.hands.wait(20)


@deed(2, "packets sent")
def send(user):
    user.show("lfs")
    user.unfold("Send to your program")
    _aim(user, "Send to", PROGRAM_PORTS[0])
    user.hands.wait(300)
    user.judge.tally["packets sent"] = user.network.received[PROGRAM_PORTS[0]]


@deed(2, "packets forwarded")
def listen_and_forward(user):
    user.show("lfs")
    user.unfold("Live from the game")
    _aim(user, "Addresses to forward to", PROGRAM_PORTS[1])
    if user.chance(0.5):
        user.click(*user.named("Send the demo lap"))
    else:
        user.click(*user.named("Listen"))
        user.network.play_the_game(internals.game_packets(20))
    for _ in range(2):
        user.hands.wait(300)
    user.judge.tally["packets forwarded"] = user.network.received[PROGRAM_PORTS[1]]


def _aim(user, name, port):
    for field in user.named(name):
        user.hands.half_type(field, str(port))
        user.hands.press("Return")
        user.hands.wait_for_work()
