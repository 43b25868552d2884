"""Whatever is pasted into Go to gives a place or a message, in every tab."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.games.registry import GAME_CLASSES
from viewer.model.model import Model


@pytest.fixture(scope="module")
def model(application):
    return Model()


@pytest.mark.parametrize("key", GAME_CLASSES)
@given(data=st.data())
def test_cut_and_altered_text(model, key, data):
    tab = model.tabs[key]
    forms = [tab.game.go_to_hint, "x=1.5, y=2, z=-3", *tab.game.copies(tab.snapshot).values()]
    text = data.draw(damaged(data.draw(st.sampled_from(forms)).encode())).decode("latin-1")
    with suppress(InputError):
        _, readings = understand(text, model.snapshots(tab))
        assert readings
        assert all(np.isfinite([*reading.pose.position, *reading.pose.forward]).all() for reading in readings)


def test_a_wall_of_digits_is_refused_by_name(model):
    with pytest.raises(InputError, match="digits in a row"):
        understand("1" * 19_000, model.snapshots(model.tabs["swg"]))
