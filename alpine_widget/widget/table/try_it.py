"""'Try it' in the odds panel: the draw after a move, dealt from the unseen cards in imagination."""

from ...game.timeline import Timeline
from ...model.routes import read_move
from ...odds.experiments.dealing import Dealing
from ..live.dealer import Dealer
from .odds_panel import panel_question, shows_odds


def dealer_for(timeline: Timeline, move: str, *, predicting: bool) -> Dealer | None:
    """None while the panel hides that move's odds, since the trials would give them away."""
    position, read = timeline.position, read_move(move)
    if not shows_odds(timeline, read, predicting):
        return None
    draw, asked = position.odds(read), panel_question(position, read)
    # The seed is fresh, so these hands have nothing to do with the order of the real deck.
    return Dealer(Dealing(draw, asked.event), asked.asked, f"Imagined draws after {read.label}")
