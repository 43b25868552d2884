from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication, QImage

from tests.games.swg.tables import row, write
from viewer.games.marks import Note
from viewer.ui.sharing.figure import FigureChoices
from viewer.ui.shell.application import settle

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = "<img src=x>&amp;"


def exported(user, path, *choices):
    user.window.figures.choices = FigureChoices(*choices)
    user.window.figures.save(path)
    settle(user.window)
    return path


def texts(svg):
    return [text.text or "" for text in svg.iter(f"{SVG}text")]


def test_names_with_markup_stay_text_and_a_crowd_stays_vectors(user, tmp_path):
    crowd = [row(10 + index, at=(index % 40, 0, index // 40)) for index in range(900)]
    user.open(write(tmp_path, [row(1, template=f"object/{MARKUP}.iff", at=(20, 0, 40)), *crowd]))
    user.tab.select(0)
    user.map.frame((20, 20, 0), 60)
    user.tab.annotate([Note("</text>\x01<script>", np.array([10.0, 30, 0]))], are_saved=True)
    svg = ElementTree.parse(exported(user, tmp_path / "a.svg", 900, 600, True))
    assert {MARKUP, "</text> <script>", "object", "world"} <= set(texts(svg))
    assert not [each for each in svg.iter() if each.tag.removeprefix(SVG) in ("image", "img", "script")]
    assert max(path.get("d").count("M") for path in svg.iter(f"{SVG}path")) == 901


@pytest.mark.parametrize("first_tab", ["lfs"])
def test_a_figure_is_on_white_at_its_size_and_leaves_a_dark_window_as_it_was(user, tmp_path):
    user.window.appearance.choose("dark")
    settle(user.window)
    before = user.pixels(user.panel)
    image = QImage(str(exported(user, tmp_path / "a.png", 500, 700)))
    pixels = np.array(image.convertToFormat(QImage.Format.Format_RGBX8888).constBits()).reshape(700, 500, 4)
    assert 0.6 < (pixels == 255).all(axis=-1).mean() < 0.95
    assert b"/Subtype /Image" not in exported(user, tmp_path / "a.pdf", 500, 700).read_bytes()
    user.window.figures.copy.trigger()
    content = QGuiApplication.clipboard().mimeData()
    assert content.imageData().size() == image.size()
    assert "y forward" in texts(ElementTree.fromstring(content.data("image/svg+xml").data()))
    QGuiApplication.clipboard().clear()
    settle(user.window)
    assert np.array_equal(user.pixels(user.panel), before)


def test_the_ground_of_a_figure_is_one_image(user, tmp_path):
    user.map.frame((3500, -4800, 0), 300)
    assert len(list(ElementTree.parse(exported(user, tmp_path / "a.svg", 200, 200)).iter(f"{SVG}image"))) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "a.svg"], "add --figure"),
        (["-o", "a.png", "--working"], "add --figure"),
        (["-o", "a.jpg", "--figure"], ".pdf"),
    ],
)
def test_screenshot_refuses_a_format_that_it_would_not_write(cli, arguments, cause):
    status, _, error = cli("screenshot", *arguments)
    assert (status, cause in error) == (2, True)
