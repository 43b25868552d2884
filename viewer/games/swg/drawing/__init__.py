"""What the map shows, worked out without Qt."""
