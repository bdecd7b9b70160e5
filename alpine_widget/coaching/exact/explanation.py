"""Best play as a tree of decisions and draws, with the arithmetic that a student would do."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...model.legal_routes import effect_of
from ...model.position import Position
from ...model.routes import REST, Move, Route
from ...pictures.tree import Branch, BranchKind, every_branch
from ...stats.numbers import percent_is_rounded, trimmed_percent
from ...support.wording import capitalised, counted, listed, numbered
from .chances import ExactChances, ExactLine, sure_line

KEY = (
    "At a decision (square), take the highest chance. At a draw (round), take the average. Click a"
    " line to unfold it."
)
MAX_BRANCHES = 250
_MAX_WORK = 1_000_000  # For the deeper branches.
_SHOWN_MOVES, _SHOWN_DRAWS, _SHOWN_TERMS, _NAMED = 12, 15, 8, 3
_SMALL_TREE = 30  # Branches. Such a tree is shown unfolded.
_NO_WAY = "No way to win is left."
_CUT_OFF = "For the rest, call best_play() on this position."


def chance_text(chance: Fraction, position: Position | None = None) -> str:
    if chance in (0, 1):
        return "wins for certain" if chance else "cannot win"
    sign = "≈" if percent_is_rounded(chance, 1) else "="
    return f"wins {fraction_text(chance, position)} {sign} {trimmed_percent(float(chance), 1)}"


def fraction_text(chance: Fraction, position: Position | None) -> str:
    """Where one of many cards is left to draw, it is the outs over the unseen cards."""
    if position and position._has_outs:
        return f"{int(chance * len(position.unseen))}/{len(position.unseen)}"
    return str(Fraction(chance))


def line_text(moves: Iterable[Move]) -> str:
    return " / ".join(move.cards.symbols if isinstance(move, Route) else "rest" for move in moves)


def about_draw(line: ExactLine) -> str:
    """What the last move of a line leaves to the cards."""
    unseen, chances = len(line.by_card), list(line.by_card.values())
    if line.owes_too_many:
        return "Its last move owes more cards than are left to draw."
    if not (line.draws and line.chance):
        return "It needs no luck." if line.chance else "No card can win."
    keeps = f"It keeps {line.kept.symbols or 'no card'}"
    sure, none = len(line.outs), sum(not chance for chance in chances)
    if line.start.cards_to_draw == 1:
        return f"{keeps}, and has {numbered(sure, 'out')} among the {unseen} unseen cards."
    sorts = {"a sure win": sure, "a chance": unseen - sure - none, "no chance": none}
    counts = [f"{n} leave{'s' * (n == 1)} {what}" for what, n in sorts.items() if n]
    first = "As the first card, " if line.draws > 1 else ""
    of = capitalised(f"{first}of the {unseen} unseen")
    return f"{keeps} and draws {counted(line.draws, 'card')}. {of}, {listed(counts)}."


def describe(position: Position) -> str:
    if position.status != "playing":
        return f"The game is over: you have {position.status}."
    previous = position.previous_route
    to_beat = f"must beat {previous.label}" if previous else "may play any route"
    unseen = "No card is unseen."
    if position._face_down:
        unseen = f"You have {position._draws_left}."
    elif position.unseen:
        unseen = (
            f"Unseen: {position.unseen.symbols} ({position.deck_size} in the deck,"
            f" {position.fatigue_size} in the fatigue pile)."
        )
    needed = position.rules.goal - len(position.milestones)
    goal = f" You need {counted(needed, 'more milestone')}." if needed > 1 else ""
    return f"You hold {position.hand.symbols} and {to_beat}.{goal} {unseen}"


def move_name(move: Move) -> str:
    return move.cards.symbols if isinstance(move, Route) else "a rest"


def move_label(move: Move) -> str:
    return f"Play {move.cards.symbols}" if isinstance(move, Route) else "Rest"


def different_moves(position: Position, chances: Mapping[Move, Fraction]) -> dict[Move, Fraction]:
    """Without the anchors of a Traverse that draw as much as an earlier one."""
    hand = position._state.hand
    first: dict[object, Move] = {}
    for move in chances:
        first.setdefault(effect_of(hand, move._code), move)
    return {move: chances[move] for move in first.values()}


def explain(position: Position, chances: ExactChances) -> list[Branch]:
    """A branch for each move. They are filled in level by level, until the tree is large enough."""
    return _Explainer(chances).tree(position) if position.status == "playing" else []


class _Explainer:
    def __init__(self, chances: ExactChances) -> None:
        self._chances = chances
        self._unfilled: deque[tuple[Branch, Callable[[], None]]] = deque()

    def tree(self, position: Position) -> list[Branch]:
        moves = list(different_moves(position, self._chances.of_moves(position)).items())
        tree = [self._move(position, *each) for each in moves[:_SHOWN_MOVES]]
        if others := moves[_SHOWN_MOVES:]:
            rows = [_decision(position, *each) for each in others[:100]]
            tree.append(replace(_others(position, others), children=rows))

        size, most_work = len(tree), self._chances.search.work + _MAX_WORK
        while self._unfilled:
            branch, fill = self._unfilled.popleft()
            if size < MAX_BRANCHES and self._chances.search.work < most_work:
                fill()
                size += len(list(every_branch(branch.children)))
            else:
                branch.note += f" {_CUT_OFF}"
        for branch in every_branch(tree) if size <= _SMALL_TREE else tree[:1]:
            branch.is_open = branch.kind != "group"
        return tree

    def _move(self, position: Position, move: Move, chance: Fraction) -> Branch:
        branch, preview = _decision(position, move, chance), position.preview(move)
        if preview.wins:
            branch.note = "It empties your hand."
        elif preview.loses:
            empty = move is REST
            branch.note = (
                "The fatigue pile is empty." if empty else "Too few cards are left to draw."
            )
        elif count := position.rules.hand_size if preview.clears else preview.draws:
            verb = (
                "brings a fresh hand of" if preview.clears else "takes" if move is REST else "draws"
            )
            branch.note = f"It {verb} {_some_of(count, len(position.unseen))}."
            if chance and position._has_outs:
                self._add_outs(branch, position, move)
            elif chance:
                self._add_draws(branch, position, move, chance)
            else:
                branch.note += f" {_NO_WAY}"
        else:
            branch.note = "It draws nothing."
            self._go_on(branch, position.after(move), chance)
        if isinstance(move, Route) and len(move) > 1 and not preview.clears:
            branch.note = f"Anchor {move.anchor.symbol}. {branch.note}"
        return branch

    def _add_outs(self, branch: Branch, position: Position, move: Move) -> None:
        outs, unseen = self._chances.line(position, [move]).outs, len(position.unseen)
        label = f"Draw an out ({len(outs)}/{unseen})"
        branch.children.append(_branch("draw", label, Fraction(1), f"They are {outs.symbols}."))
        if others := unseen - len(outs):
            label = f"Draw anything else ({others}/{unseen})"
            branch.children.append(_branch("draw", label, Fraction(0), _NO_WAY))

    def _add_draws(self, branch: Branch, position: Position, move: Move, chance: Fraction) -> None:
        outcomes = {each: self._chances.of(each) for each in position.outcomes(move)}
        if len(outcomes) > 1:
            branch.note += f" {_average(list(outcomes.values()), chance)}"

        def drawn(after: Position) -> str:
            return " ".join(card.symbol for card in after.hand if card in position.unseen)

        hopeful = sorted(filter(outcomes.get, outcomes), key=lambda each: -outcomes[each])
        for after in hopeful[:_SHOWN_DRAWS]:
            label = f"Draw {drawn(after)}" + (f" (1/{len(outcomes)})" if len(outcomes) > 1 else "")
            draw = _branch("draw", label, outcomes[after])
            draw.note = f"You hold {after.hand.symbols}."
            self._go_on(draw, after, outcomes[after])
            branch.children.append(draw)
        if more := hopeful[_SHOWN_DRAWS:]:
            label = f"{counted(len(more), 'other draw')} ({Fraction(len(more), len(outcomes))})"
            mean = sum(outcomes[each] for each in more) / Fraction(len(more))
            branch.children.append(
                _branch("group", label.capitalize(), mean, "This is their average.")
            )
        if lost := [drawn(after) for after, each in outcomes.items() if not each]:
            cards = " or ".join(lost) if len(lost) <= _NAMED else "anything else"
            label = f"Draw {cards} ({Fraction(len(lost), len(outcomes))})"
            branch.children.append(_branch("draw", label, Fraction(0), _NO_WAY))

    def _go_on(self, branch: Branch, position: Position, chance: Fraction) -> None:
        if not chance:
            branch.note += f" {_NO_WAY}"
        elif chance == 1 and (line := sure_line(position)):
            branch.note += f" Finish with {', then '.join(map(move_name, line))}."
        else:
            self._unfilled.append((branch, partial(self._add_best_move, branch, position)))

    def _add_best_move(self, branch: Branch, position: Position) -> None:
        best, *others = different_moves(position, self._chances.of_moves(position)).items()
        branch.note += f" The best next move is {move_name(best[0])}."
        branch.children.append(self._move(position, *best))
        if len(others) > _NAMED:
            branch.children.append(_others(position, others))
        else:
            branch.children += [_decision(position, *each) for each in others]


def _branch(kind: BranchKind, label: str, chance: Fraction, note: str = "") -> Branch:
    return Branch(kind, label, chance_text(chance), float(chance), note)


def _decision(position: Position, move: Move, chance: Fraction) -> Branch:
    return Branch("decision", move_label(move), chance_text(chance, position), float(chance))


def _others(position: Position, chances: list[tuple[Move, Fraction]]) -> Branch:
    best = chances[0][1]
    note = f"The best of them {chance_text(best, position)}." if best else "None of them can win."
    return Branch("group", counted(len(chances), "other move").capitalize(), note=note)


def _some_of(count: int, unseen: int) -> str:
    if count < unseen:
        return f"{count} of the {unseen} unseen cards"
    return "the last unseen card" if count == 1 else f"the last {count} unseen cards"


def _average(chances: list[Fraction], mean: Fraction) -> str:
    counts = sorted(Counter(chances).items(), reverse=True)
    if len(counts) == 1:
        return "Each draw leaves the same chance."
    if len(counts) > _SHOWN_TERMS:
        return f"The average over its {len(chances):,} draws is {mean}."
    terms = [f"{count} × {chance}" if count > 1 else str(chance) for chance, count in counts]
    return f"The {len(chances)} draws average ({' + '.join(terms)}) ÷ {len(chances)} = {mean}."
