"""Games that were played by hand, kept on disk."""
