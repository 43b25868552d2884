"""A user who does things at random, and a judge of what the window makes of them."""
