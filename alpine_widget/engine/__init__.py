"""Everything in the subset of Python that numba compiles, and the module that hands it to numba.

The rules of Alpine exist here, once, as plain functions over integers: `cardsets`, `routes`,
`turns`, `shuffle` and `finding`. On them stand the built-in strategies (`policies`, `scout`)
and the loops that call them (`bulk_play`, `playouts`, `search`).

No intermediate value reaches 2**63, so interpreted and compiled runs agree. Nothing here checks a
user's input.
"""
