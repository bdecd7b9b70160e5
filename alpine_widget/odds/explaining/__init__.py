"""How a chance comes about: the working, the tree and the list of outcomes."""
