"""Strategies played on many deals. Nothing here makes a widget, except to replay a game."""
