"""Why a map misbehaves."""
