"""The window around the tabs: menus, tool bar, status bar, and starting the application."""
