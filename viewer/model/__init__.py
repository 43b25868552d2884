"""The one shared model. Views read its snapshots and send it changes."""
