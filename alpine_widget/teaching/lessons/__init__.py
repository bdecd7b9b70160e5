"""The lessons: their notebooks, which are kept in examples/, and their exercises."""
