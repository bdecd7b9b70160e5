"""The coach and the review, which never see the deck, and the solver, which does."""
