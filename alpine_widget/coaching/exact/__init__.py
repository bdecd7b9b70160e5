"""Exact best play in an endgame. `expectimax` computes it, and `explanation` puts it into words."""
