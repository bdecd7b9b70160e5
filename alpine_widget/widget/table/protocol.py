"""All that passes between the table and the browser. A card is its text form, like "10H"."""

from typing import Literal, TypeAlias

from typing_extensions import NotRequired, TypedDict

from ...model.position import Status
from ...model.routes import Kind
from ...model.rules import Rules
from ..live.protocol import LiveIntent, LiveView
from ..shared.protocol import Size, Theme

Tone: TypeAlias = Literal["plain", "advice", "ready", "blocked", "refused", "danger", "won", "lost"]
Basis: TypeAlias = Literal["exact", "estimated", "simulated", "sees the deck"]
CoachTask: TypeAlias = Literal["hint", "solve", "review"]
TableAid: TypeAlias = Literal["odds", "hints", "solver", "undo"]
Whereabouts: TypeAlias = Literal["unseen", "hand", "played", "aside", "out"]
ChanceRange: TypeAlias = tuple[float, float, float]

# The options, which are traits that either side may set

SortOrder: TypeAlias = Literal["value", "suit"]


class Options(TypedDict):
    """The traits that say how to show the game."""

    size: Size
    theme: Theme
    sort_by: SortOrder
    four_colour: bool
    show_odds: bool
    predict_mode: bool
    show_chance: bool


# From the browser: custom messages, each an envelope and an intent in one object


class Envelope(TypedDict):
    view: int
    """Which view of the game sent it."""
    number: int
    """Counts that view's intents."""
    revision: int
    """The state that it was made on."""
    queued: NotRequired[bool]
    """It is meant to follow this view's unanswered clicks, and is not half of a double click."""


class SelectIntent(TypedDict):
    action: Literal["select"]
    card: str
    on: bool


class PlayIntent(TypedDict):
    action: Literal["play"]
    cards: list[str]
    box: Kind | Literal[""]


class PredictIntent(TypedDict):
    action: Literal["predict"]
    move: str
    percent: int


class GoToIntent(TypedDict):
    action: Literal["go_to"]
    turn: int


class RetryIntent(TypedDict):
    """Goes back to a turn of the game that was reviewed."""

    action: Literal["retry"]
    turn: int


class DealIntent(TypedDict):
    """The deal form, as it was typed."""

    action: Literal["deal"]
    seed: str
    rules: dict[str, str | bool]


class OpenIntent(TypedDict):
    """Puts a saved game on the table."""

    action: Literal["open"]
    file: str


class PuzzleIntent(TypedDict):
    action: Literal["puzzle"]
    puzzle: int


class RoundIntent(TypedDict):
    """Deals a round that is worth playing."""

    action: Literal["round"]
    level: str


class TurnCardIntent(TypedDict):
    """Makes the move that waits to draw a round's last card."""

    action: Literal["turn_card"]
    marks: list[str]
    """The cards that the player expects to win."""


class WhyIntent(TypedDict):
    action: Literal["why"]
    turn: int
    """A move of the review, or -1 for the hint."""


class LineIntent(TypedDict):
    """Brings back one of the game's other lines of moves."""

    action: Literal["line"]
    place: int


class GameIntent(TypedDict):
    """Calls the method of the same name on the game."""

    action: Literal["rest", "undo", "redo", "restart", "new_game", "previous_game"]


class CoachIntent(TypedDict):
    action: CoachTask


class TableIntent(TypedDict):
    action: Literal["clear", "stop", "close_review", "full_game", "best_line"]


class TryIntent(TypedDict):
    """Opens a live dealer for a move's draw."""

    action: Literal["try"]
    move: str


class GamesIntent(TypedDict):
    """Asks for a page of the player's games."""

    action: Literal["my_games"]
    page: NotRequired[int]
    delete: NotRequired[str]
    """The file of a game to delete first."""


class Enquiry(TypedDict):
    """It changes no game. A view sends "shown" once, when it appears."""

    action: Literal["export", "puzzles", "answer", "reveal", "verdict", "shown"]


Intent: TypeAlias = (
    SelectIntent
    | PlayIntent
    | PredictIntent
    | GoToIntent
    | RetryIntent
    | DealIntent
    | OpenIntent
    | PuzzleIntent
    | RoundIntent
    | TurnCardIntent
    | WhyIntent
    | LineIntent
    | GameIntent
    | CoachIntent
    | TableIntent
    | TryIntent
    | LiveIntent
    | GamesIntent
    | Enquiry
)


# From Python: the coach's part of the snapshot


class ChanceBar(TypedDict):
    """It has only the note while the figure is being worked out."""

    note: str
    figure: NotRequired[str]
    basis: NotRequired[Basis]
    value: NotRequired[float]


class ReviewEntry(TypedDict):
    title: str
    hand: str
    change: str
    basis: Basis
    choice: str
    luck: str
    advice: str
    mistake: bool
    hasWhy: bool


class ReviewPanel(TypedDict):
    number: int
    """It tells one review from the next."""
    summary: str
    """Whether luck or choices decided the game, or how far the review has come."""
    story: str
    basis: Basis
    length: int
    """The moves of the game. While the review comes in, the lists hold only the first of them."""
    chances: list[float]
    """At the start, and then after each decision and each draw."""
    spares: list[float]
    moves: list[ReviewEntry]
    keyMove: int
    """The turn of the move that mattered most, which the story is about."""


class CoachPanel(TypedDict):
    busy: CoachTask | None
    progress: float
    """From 0 to 1."""
    isLost: bool
    """The coach or the solver has shown that the game cannot be won."""
    hasWhy: bool
    """The remark is a hint that can be set against another move."""
    chance: ChanceBar | None
    review: ReviewPanel | None


# From Python: the snapshot, in the trait `_table`


class Remark(TypedDict):
    tone: Tone
    headline: str
    detail: str
    kind: Kind | None
    """Which way of playing the selection it is about."""
    basis: Basis | None
    """Where its figures come from."""


class Box(TypedDict):
    kind: Kind
    routes: list[list[str]]
    """The routes of this kind in the current climb, oldest first, each with its anchor last."""
    toBeat: bool
    milestone: list[str]


class Plan(TypedDict):
    """A legal way to play the selection."""

    kind: Kind
    anchor: str
    counted: list[str]
    note: str
    loses: bool


class RestButton(TypedDict):
    effect: str
    loses: bool
    forced: bool


class ListedMove(TypedDict):
    text: str
    gain: str
    """In a few characters, like "+2"."""
    outcome: str
    milestone: int | None


class ListedLine(TypedDict):
    title: str
    detail: str


class Offer(TypedDict):
    """A button beside the remarks."""

    label: str
    detail: str
    intent: OpenIntent | LineIntent | GameIntent


class RuleField(TypedDict):
    """A house rule on the deal form. The type of its value says which control it needs."""

    name: str
    label: str
    value: str | bool | int
    choices: NotRequired[dict[str, str]]
    """For each value, its label."""


class Level(TypedDict):
    label: str
    rules: Rules


class CardsOnShow(TypedDict):
    """The cards that were set aside, or the unseen ones of a set-up position."""

    label: str
    places: list[int]
    """In the 52 cards by value and then suit. They are sorted, so they tell no order."""


class PuzzleNumbers(TypedDict):
    current: int
    next: int | None


class FaceDown(TypedDict):
    count: int
    headline: str
    detail: str


class LastCard(TypedDict):
    """A move that waits, so that the player can mark the cards that they expect to win."""

    about: str
    kept: list[str]
    unseen: list[int]


class RoundView(TypedDict):
    otherLevel: str
    isDecided: bool
    lastCard: LastCard | None


class GameTexts(TypedDict):
    """What the copy buttons copy."""

    record: str
    python: str


class GameView(TypedDict):
    """The part of a snapshot that follows from the game and the selection."""

    deal: str
    previousDeal: str | None
    rules: Rules
    rulesName: str
    """The level, or "house rules". It is empty for the standard game and a set-up position."""
    ruleFields: list[RuleField]
    levels: list[Level]
    puzzle: PuzzleNumbers | None
    round: RoundView | None
    onShow: CardsOnShow | None
    faceDown: FaceDown | None
    status: Status
    isLost: bool
    """It may still have moves to make, but none can win."""
    cardsToSpare: int | None
    turn: int
    deckSize: int
    fatigueSize: int
    milestones: list[list[str]]
    nextMilestone: str
    """What it needs, where the rules ask for more than an empty hand."""
    hand: list[str]
    drawn: list[str]
    fromFatigue: bool
    selection: list[str]
    extensions: list[str]
    anchor: str | None
    plans: list[Plan]
    boxes: list[Box]
    rest: RestButton | None
    remarks: list[Remark]
    announcement: str
    """The remarks again, for a screen reader."""
    moves: list[ListedMove]
    otherLines: list[ListedLine]
    exports: GameTexts | None
    """Left out while the record names a hidden card. The intent "export" then asks for it."""
    withoutExports: str
    """What to copy instead, if Python does not answer that."""


class Snapshot(GameView):
    """All that the table draws."""

    revision: int
    """Counts the changes to the game."""
    game: int
    """Counts the times that another game has been put on the table."""
    answered: dict[str, int]
    """For each view, the number of the last intent that Python has dealt with."""
    printed: str
    """What observers printed or raised during the last click."""
    autoplayer: str | None
    """The strategy that is making the moves, if one is."""
    coach: CoachPanel | None
    """Left out until the coach is first asked."""
    aids: list[TableAid]
    offer: Offer | None
    notice: str
    """That the game cannot be saved, for as long as that is so."""
    stillClass: str
    """The CSS class of this game's still pictures, which a live view hides."""


# From Python: custom messages, in answer to an enquiry


class ExportReply(GameTexts):
    view: int


class ListedGame(TypedDict):
    file: str
    deal: str
    progress: str
    status: Status
    when: str
    onTable: bool


class TallyLine(TypedDict):
    label: str
    total: str
    shares: list[float]
    """Of the rounds so far, at even steps from the first to the latest."""


class TallyView(TypedDict):
    title: str
    lines: list[TallyLine]
    note: str


class GamesReply(TypedDict):
    view: int
    tallies: list[TallyView]
    games: list[ListedGame]
    page: int
    hasOlder: bool
    places: str
    """Those of this page's games, in words."""
    winRate: str
    range: ChanceRange | None
    notes: list[str]
    problems: list[str]


class PuzzleGrade(TypedDict):
    label: str
    numbers: list[int]


class PuzzlesReply(TypedDict):
    view: int
    grades: list[PuzzleGrade]
    solved: list[int]
    next: int | None
    """The first that is not solved."""


class TreeBranch(TypedDict):
    kind: Literal["decision", "draw", "group"]
    label: str
    figure: str
    share: float
    note: str
    chosen: bool
    """It is the move that the player made."""
    children: "list[TreeBranch]"


class PuzzleAnswer(TypedDict):
    isBest: bool
    verdict: str
    position: str
    moves: list[TreeBranch]
    """Empty while the player has a second try."""


class AnswerReply(TypedDict):
    view: int
    answer: PuzzleAnswer | None
    """None until the player has made a move in a puzzle."""


class ComparedLine(TypedDict):
    title: str
    figure: str
    text: str
    shares: list[float | None]
    """For each of the 52 cards that could come, the chance after it. It may be empty."""
    marks: list[int]
    drawn: list[int]


class LinesView(TypedDict):
    """Lines side by side: a round's verdict, or why one move is better than another."""

    remarks: list[Remark]
    lines: list[ComparedLine]
    note: str
    tally: TallyView | None


class ComparisonReply(TypedDict):
    view: int
    comparison: LinesView | None
    """None once the game has moved on."""


class LiveReply(TypedDict):
    view: int
    live: LiveView | None
    """None once the game has moved on."""


Reply: TypeAlias = (
    ExportReply | GamesReply | PuzzlesReply | AnswerReply | ComparisonReply | LiveReply
)


# From Python: the odds panel, in the trait `_odds`


class LengthBar(TypedDict):
    length: int
    share: float
    percent: str


class OddsFigures(TypedDict):
    chance: str
    of: str
    hands: str
    lengths: list[LengthBar]
    mean: str
    outs: list[int]
    """Places in the grid."""
    help: str
    canTry: bool


class Prospect(TypedDict):
    """A move, with one of a note, a question to answer first, or its odds."""

    title: str
    move: NotRequired[str]
    kind: NotRequired[Kind]
    draw: NotRequired[str]
    note: NotRequired[str]
    question: NotRequired[str]
    odds: NotRequired[OddsFigures]
    said: NotRequired[str]
    """The forecast, with its marks."""


class ForecastResult(TypedDict):
    happened: bool
    headline: str
    detail: str


class OddsPanel(TypedDict):
    revision: int
    """The state that it is about, since it follows the snapshot in a message of its own."""
    selection: list[str]
    grid: list[Whereabouts]
    """The 52 cards, by value and then suit."""
    routes: list[Prospect]
    """The ways to play the selection."""
    rest: Prospect
    outcome: ForecastResult | None
    score: str
    marks: str
    """What would mark the next forecast, or has."""
