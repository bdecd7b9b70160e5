"""Many strategies on the same deals, ranked."""
