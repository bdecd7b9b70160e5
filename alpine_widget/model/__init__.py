"""Cards, routes, rules and positions: immutable values, and their `bridge` to the engine."""
