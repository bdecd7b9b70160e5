"""The static JupyterLite site, on which the game and the lessons run with nothing installed.

building      runs the steps below, in this order
contents      checks the notebooks
runtime       fetches Pyodide
jupyterlite   builds the notebook's pages
packages      fetches, trims and compiles the Python packages
front_page    writes the page that links to the notebooks

kernel and kernel_start run in the student's browser.
"""
