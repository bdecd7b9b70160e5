"""Running the engine and the loops over it through numba, where that is installed."""
