"""The middle of the window, which menus and lessons act on: the tabs, the panes beside them, and Go to."""
