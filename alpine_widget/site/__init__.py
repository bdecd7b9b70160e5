"""The static JupyterLite site, on which the game and the lessons run with nothing installed."""
