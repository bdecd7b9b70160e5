"""The rules of Alpine, once, as plain functions over integers.

Everything here stays in the subset of Python that numba compiles, and no intermediate value
reaches 2**63, so interpreted and compiled runs agree. Nothing here checks its input.
"""
