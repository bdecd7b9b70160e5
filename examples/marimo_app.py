"""Alpine in marimo: `marimo edit examples/marimo_app.py`."""

import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    import marimo as mo

    from alpine_widget import AlpineGame

    return AlpineGame, mo


@app.cell
def _(AlpineGame, mo):
    # Wrapped like this, every cell that uses `game` runs again after a clicked move.
    game = mo.ui.anywidget(AlpineGame(seed=48213))
    game  # noqa: B018
    return (game,)


@app.cell
def _(game, mo):
    mo.md(f"Turn {game.turn}: you have **{len(game.legal_routes):,}** legal routes.")
    return


if __name__ == "__main__":
    app.run()
