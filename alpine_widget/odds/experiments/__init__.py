"""Experiments with chance, and the calls that they all answer."""
