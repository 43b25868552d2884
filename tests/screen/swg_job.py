import pytest

from tests.screen.sight import TEAL, away_from, moving_ring, near, spot

TABLE = (
    "objid\tcontainer\tserver_template_crc\tcell_index\tpx\tpy\tpz\tqw\tqx\tqy\tqz\tscripts\tobjvars\r\n"
    "i\ti\th\ti\tf\tf\tf\tf\tf\tf\tf\ts\tp\r\n"
    "-1\t0\tobject/tangible/terminal/terminal_bank.iff\t0\t210.0\t5.00\t190\t1\t0\t0\t0\t\t$|\r\n"
    "-2\t0\tobject/tangible/area_spawner.iff\t0\t{x}\t5.00\t{z}\t1\t0\t0\t0\t\t$|\r\n"
)


def test_a_row_is_dragged_nudged_and_saved(desktop, tmp_path):
    path = tmp_path / "moon_5_5.tab"
    path.write_bytes(TABLE.format(x=150, z=150).encode())
    desktop.start(path, title="moon")
    desktop.go_to("moon_5_5.tab:4")
    desktop.keys("m")
    spawner = desktop.see("the ring on the spawner", moving_ring)
    terminal = desktop.see("the terminal's dot", lambda screen: spot(screen, TEAL, spawner))
    # The terminal is 60 m east of the spawner, and 40 m north.
    pixels_per_m = (terminal - spawner)[0] / 60
    assert (terminal - spawner)[1] == pytest.approx(-40 * pixels_per_m, abs=2)

    desktop.drag(spawner, halfway := (spawner + terminal) / 2)
    dropped = desktop.see("the ring to follow the mouse", moving_ring, near(halfway))
    desktop.keys("Right")
    nudged = desktop.see("the ring to follow the key", moving_ring, away_from(dropped))
    right, down = nudged - dropped
    assert right > 0
    assert down == pytest.approx(0, abs=1)

    desktop.pull(nudged, spawner)
    desktop.see("the ring to follow a second drag", moving_ring, near(spawner))
    desktop.keys("Escape")
    desktop.let_go()
    desktop.see("Esc to take that drag back", moving_ring, near(nudged))

    desktop.save()
    after = path.read_bytes().decode()
    x, _, z = after.splitlines()[3].split("\t")[4:7]
    assert after == TABLE.format(x=x, z=z)
    assert (float(x), float(z)) == pytest.approx((180 + right / pixels_per_m, 170), abs=2 / pixels_per_m)
    desktop.quit()
