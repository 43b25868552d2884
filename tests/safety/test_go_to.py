"""Whatever is pasted into Go to gives a place or a message, in every tab."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.games.registry import GAME_KEYS, games
from viewer.model.model import Model


@pytest.fixture(scope="module")
def model(application):
    return Model(games())


@pytest.mark.parametrize("key", GAME_KEYS)
@given(data=st.data())
def test_cut_and_altered_text(model, key, data):
    tab = model.tabs[key]
    forms = [tab.game.go_to.hint, "x=1.5, y=2, z=-3", *tab.game.inspector.copies(tab.snapshot).values()]
    text = data.draw(damaged(data.draw(st.sampled_from(forms)).encode())).decode("latin-1")
    with suppress(InputError):
        _, readings = understand(text, model.destinations(tab))
        assert readings
        assert all(np.isfinite([*reading.pose.position, *reading.pose.forward]).all() for reading in readings)


def test_a_wall_of_digits_is_refused_by_name(model):
    with pytest.raises(InputError, match="digits in a row"):
        understand("1" * 19_000, model.destinations(model.tabs["swg"]))


@pytest.mark.parametrize("key", ["swg", "topaz", "fuel", "lfs"])
def test_further_keys_beside_a_position_are_named_and_left_alone(model, key):
    snapshot, (reading,) = understand("{ x = 1, y = 2, z = 3, wait = 500 }", model.destinations(model.tabs[key]))
    assert snapshot.coordinates.key == key
    assert snapshot.tree.transform(snapshot.coordinates.world).points(reading.pose.position) == pytest.approx([1, 2, 3])
    assert reading.explanation.endswith("not used: wait")


def test_a_games_own_labelled_form_goes_to_that_game(model):
    text = "Ayame's position: X 1.0000  Y 2.0000  Z 3.0000  Rot 127  (Zone: 101)"
    assert understand(text, model.destinations(model.tabs["swg"]))[0].coordinates.key == "topaz"
