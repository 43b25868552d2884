"""The readers of tables, compiled tables, world snapshots and room lists."""
