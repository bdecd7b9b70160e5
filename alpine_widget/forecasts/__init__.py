"""Forecasts that are locked before a move, and how well they turned out."""
