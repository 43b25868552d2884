"""The parts that every pane is built from, with their theme and what they remember."""
