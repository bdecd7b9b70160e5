"""Games that several tests play."""

from alpine_widget import Cards, Game, Rules, strategies
from alpine_widget.model.cards import BY_NUMBER

SEED = 48213
_WINNING_LINE = (
    "5C AC / 8H 9S / 3H 4H 5D / rest / KC 6C / 10H 7H 2H / rest / JC 9C / 10S JD / QH JH / 3D 3C"
    " / 10D 7D 4D AD / rest / KS 6S / QC 10C / 8S 9H / 4C 5H 6H / 5S 2S / JS 7S / AH 2C / rest"
    " / 3S AS / QS KH / KD QD 9D 8D 6D 2D"
)
WINNING_MOVES = _WINNING_LINE.split(" / ")
THROWN_AWAY = [*WINNING_MOVES[:-1], "rest", "rest"]  # Lost, with the winning move in hand.

# A hand with a route of every kind, and 3H 4H 5H, which makes two.
HAND = "3C 4D 5H 3H 4H 9C 9H 9S KD AS"
ODDS_HAND = "AS 2D 3H 3C 4D 6H 7H 9S QH QC"
BUILT_IN = [strategies.random, strategies.greedy, strategies.cautious, strategies.planner]
SORTED_DECK = Cards([rank + suit for rank in "A23456789TJQK" for suit in "CDHS"])


def played(moves, game=None):
    game = game or Game(SEED)
    for move in moves:
        game.play(move)
    return game


def random_moves(game, rng, count=200):
    """Play at random, yielding after each move. Short routes are favoured, so games run long."""
    for _ in range(count):
        if game.status != "playing":
            return
        routes = game.legal_routes
        if routes and (rng.random() < 0.9 or not game.position.can_rest):
            yield game.play(routes[int(len(routes) * rng.random() ** 2)])
        else:
            yield game.rest()


def can_win(game, *, blind=False, counting=False):
    """By trying every line through the public interface. A `blind` line may draw no card.

    With `counting`, a line is dropped once too few cards are left for the hands still to come.
    """
    lost = set()

    def search():
        position = game.position
        if position.status != "playing":
            return position.status == "won"
        hands = game.rules.goal - len(position.milestones) - 1
        if counting and len(position.unseen) < hands * game.rules.hand_size:
            return False
        earlier = position.milestones[-1:] if game.rules.milestones != "any" else ()
        known = game.hand, position.unseen, game.deck_size, game.previous_route, hands, earlier
        if known in lost:
            return False
        for move in [*position.legal_routes, *["rest"] * position.can_rest]:
            won = not (game.play(move).drawn and blind) and search()
            game.undo()
            if won:
                return True
        lost.add(known)
        return False

    game = game.copy()
    return search()


def with_other_hidden_cards(game, rng):
    """The same moves and the same cards seen, on another seed with the rest in another order."""
    unseen, aside = list(game.position.unseen), game.rules.set_aside
    hidden = iter(rng.sample(unseen, len(unseen)))
    deck = [BY_NUMBER[number] for number in game._timeline.deck]
    deck = [next(hidden) if card in unseen else card for card in deck]
    deck = deck[aside:] + deck[:aside]
    return played(game.history, Game(rng.randrange(10**9), rules=game.rules, deck=deck))


LAST_CARD, LAST_TWO = Rules.level("last card"), Rules.level("last two")
# On deal 4 of last card. The card to come is the 4C, which is an out of the first line alone.
BEST_LINE, BEST_FINISH = ["5S", "KD 9D 3D", "2H 3H 4S 5H 6C", "rest"], ["4C", "8H"]
POOR_LINE = ["4S", "5S", "6C"]
