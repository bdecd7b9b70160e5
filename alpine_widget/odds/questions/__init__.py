"""Statistics and events: what can be asked about an outcome."""
