"""What the panels share for drawing: the map view, its sketch, the point layer and the handles."""
