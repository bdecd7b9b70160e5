"""The static site, on which the game and the lessons run with nothing installed.

building      runs the steps below, in this order
contents      checks the notebooks, and gathers what they refer to
runtime       fetches Pyodide
jupyterlite   builds the notebook's application
distribution  copies matplotlib, pandas and the like
packages      fetches, trims and compiles the other Python packages
pages         writes the pages, whose scripts are in frontend/site
"""
