"""The students' notebooks, which examples/sources/build.py writes into this folder."""
