"""Opening, reloading and saving, with the questions that go with them."""
