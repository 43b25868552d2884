import pytest
from PySide6.QtWidgets import QApplication

from viewer.ui.shell.application import settle
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.text_size import USUAL_TEXT_PX


@pytest.fixture
def first_tab():
    return "topaz"


@pytest.fixture(autouse=True)
def usual_text_afterwards(user):
    yield
    user.window.presenter.end()
    user.window.appearance.size_text(USUAL_TEXT_PX)


def test_present_gives_the_screen_to_the_picture_and_gives_it_back(user):
    window, before = user.window, user.map.size()
    user.keys("F11")
    settle(window)
    assert window.isFullScreen() and window.presenter.card.isVisible() and not window.desk.inspector.isVisible()
    assert user.map.width() > 0.69 * window.width() and user.map.height() > 0.7 * window.height()
    assert QApplication.font().pixelSize() >= 18
    # A click is in the window's pixels, of which several now make one of the picture's.
    target = user.snapshot.probe.shifted((3, -2, 0)).position
    user.click_pixel(user.map.pixel_of(target) * user.map.width() / (user.map.size_px[0] + 18))
    assert user.snapshot.probe.position == pytest.approx(target, abs=0.1)
    user.keys("F7")
    settle(window)
    assert user.map.width() == window.width()
    user.keys("Esc")
    settle(window)
    assert (user.map.size(), QApplication.font().pixelSize(), window.desk.inspector.isVisible()) == (before, 12, True)


def test_no_tab_pushes_a_window_with_large_text_off_a_small_screen_or_squeezes_the_card(user):
    window = user.window
    window.appearance.size_text(16)
    for key in window.model.tabs:
        user.show(key)
        settle(window)
        assert window.minimumSizeHint().width() <= 1366
    user.show("swg")
    user.keys("F11")
    settle(window)
    assert window.presenter.card.width() > 0.25 * window.width()


def test_hidden_panels_are_remembered_and_come_out_for_a_step_that_needs_them(user):
    user.keys("F6", "F7", "Ctrl+=")
    user.window.coach.teach("topaz")
    card, sidebar = user.window.coach.card, user.panel.dial_sidebar
    assert (sidebar.isVisible(), user.snapshot.probe.bearing_deg) == (False, pytest.approx(90))
    card.show_step(2)
    assert sidebar.isVisible() and card.isVisible()
    user.window.close()
    kept = Preferences(user.window.preferences.folder / "preferences.ini")
    assert (kept.flag("shows_controls", True), kept.flag("shows_inspector", True), kept.text_px) == (False, False, 14)
