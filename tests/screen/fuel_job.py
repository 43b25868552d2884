import numpy as np

from tests.screen.sight import near, probe_ring

TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def paintwork(screen):
    """Where the example's yellow pickup is, in any light."""
    red, green, blue = np.moveaxis(screen, -1, 0)
    return (red > 140) & (green > 0.6 * red) & (green < 0.85 * red) & (blue < 0.35 * red)


def numbers(text, statement):
    return [
        [float(word) for word in line.split()[1:]] for line in text.splitlines() if line.startswith(statement + " ")
    ]


def test_the_tab_is_reached_from_a_map_and_a_model_is_orbited_and_exported(desktop, tmp_path):
    desktop.start(title="(example)")
    on_the_map = desktop.see("the ring on the first map", probe_ring) - (60, 0)
    desktop.click(on_the_map)
    desktop.see("the ring to follow the click", probe_ring, near(on_the_map, 9))
    desktop.keys("ctrl+4")
    desktop.wait_for_title("pickup")
    before = desktop.see("the pickup", paintwork, lambda paint: paint.sum() > 8000)

    rows, columns = np.nonzero(before)
    rearmost = np.array([columns.min(), rows[columns.argmin()]])
    desktop.drag(rearmost, np.add(rearmost, (120, 0)))
    desktop.see("the pickup to turn", paintwork, lambda paint: paint.sum() > 4000 and (paint ^ before).sum() > 4000)

    (tmp_path / "mine.obj").write_text(TETRAHEDRON)
    desktop.keys("ctrl+o")
    desktop.answer_file_dialog("Open", "mine.obj")
    desktop.wait_for_title("mine.obj")
    desktop.open_menus("alt+e")
    desktop.keys("Up", "Return")
    desktop.answer_file_dialog("Export", "out.obj")
    desktop.wait_for("the exported file", (tmp_path / "out.obj").exists)
    exported = (tmp_path / "out.obj").read_text()
    assert numbers(exported, "v") == numbers(TETRAHEDRON, "v")  # Y up, as an OBJ starts and as FUEL is.
    for face, (a, b, c) in zip(numbers(exported, "f"), numbers(TETRAHEDRON, "f"), strict=True):
        assert face in ([c, b, a], [b, a, c], [a, c, b])
    desktop.quit()
