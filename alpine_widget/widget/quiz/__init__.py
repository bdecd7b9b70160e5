"""The forecast quiz: questions on first moves, each revealed once its forecast is locked."""
