"""Exact and simulated chances. Nothing here sees the order of a deck.

Imports point one way: `experiments`, then `explaining`, then `questions`, then `counting`.
"""
