"""The table's ways back: to an unfinished game, a dropped one, or moves that were replaced."""

import pytest

from alpine_widget import AlpineGame, Rules, saved_games, strategies
from alpine_widget.game.timeline import MAX_SCRIPTED_LINES

from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played
from ..helpers.wire import Wire, cards_named, everything_in


def shown(*arguments, **options):
    wire = Wire(AlpineGame(*arguments, **options))
    wire.click("shown")
    return wire


def line_of(game):
    return [str(move) for move in game._timeline.line]


def test_a_new_table_deals_afresh_and_offers_the_unfinished_game():
    unfinished = shown(SEED).make(WINNING_MOVES[:5]).game
    shown(1).make(["rest"] * 10)
    wire = shown()
    assert wire.game.turn == 0
    assert wire.table["offer"]["detail"] == "deal 48213, 5 moves"
    wire.accept_offer()
    assert everything_in(wire.game) == everything_in(unfinished)
    assert (wire.table["offer"], wire.table["previousDeal"]) == (None, None)
    wire.make(WINNING_MOVES[5:])
    assert ([saved.status for saved in saved_games()], shown().table["offer"]) == (
        ["won", "lost"],
        None,
    )


def test_a_chosen_deal_is_offered_only_its_own_game():
    shown(SEED).make(["rest"]), shown(1).make(["rest"])
    assert "48213" in shown(SEED).table["offer"]["detail"]
    assert shown(2).table["offer"] is None
    assert shown(SEED, rules=Rules(goal=2)).table["offer"] is None
    assert shown(autosave=False).table["offer"] is None


def test_chosen_rules_are_offered_only_a_game_under_them():
    shown(1, rules=Rules(goal=2)).make(["rest"]), shown(2).make(["rest"] * 3).click("undo")
    assert shown(rules=Rules(goal=2)).table["offer"]["detail"] == "deal 1, house rules, 1 move"
    assert shown(rules=Rules()).table["offer"]["detail"] == "deal 2, 2 moves and 1 to redo"
    assert shown(rules=Rules(goal=1)).table["offer"] is None


@pytest.mark.parametrize("click", [{"action": "redo"}, {"action": "go_to", "turn": 2}])
def test_a_table_without_the_solver_does_not_step_through_a_line_from_another(click):
    solved = shown(SEED)
    solved.click("solve")
    exam = shown(SEED, aids=("undo",))
    exam.accept_offer()
    assert line_of(exam.game) == line_of(solved.game) != []
    exam.click(**click)
    assert (exam.game.turn, exam.says.startswith("The solver is switched off")) == (0, True)


def test_a_view_that_appears_neither_stops_autoplay_nor_is_stale():
    wire = Wire(AlpineGame(SEED))
    hello = wire.message("shown")
    wire.game.rest()
    wire.deliver("custom", content=hello)
    assert wire.says.startswith("Play any route")


@pytest.mark.parametrize("autosave", [True, False])
def test_my_games_reopens_any_game(autosave):
    wire = shown(SEED, autosave=autosave).make(WINNING_MOVES)
    records = [wire.game.record()]
    for moves in ["rest"] * 10, ["rest"]:
        wire.click("new_game")
        records.insert(0, wire.make(moves).game.record())
    listing = wire.ask("my_games")
    assert listing["winRate"] == "You won 1 of 2 games: 50.00% (95% interval 9.45% to 90.55%)."
    assert [game["onTable"] for game in listing["games"]] == [True, False, False]
    for game, record in list(zip(listing["games"], records, strict=True))[::-1]:
        wire.click("open", file=game["file"])
        assert wire.game.record() == record
    wire.click("rest")
    while wire.table["previousDeal"]:
        wire.click("previous_game")
    progress = sorted(game["progress"] for game in wire.ask("my_games")["games"])
    assert progress == ["lost in 10 moves", "unfinished, 2 moves", "won in 24 moves"]


@pytest.mark.parametrize("autosave", [True, False])
def test_a_game_that_is_left_for_the_previous_one_has_a_way_back(autosave):
    wire = shown(1, autosave=autosave).make(["rest"])
    wire.game.new_game(SEED)
    played(WINNING_MOVES[:6], wire.game)
    wire.click("previous_game")
    assert (wire.game.seed, wire.table["offer"]["label"]) == (1, "back to deal 48213")
    wire.accept_offer()
    assert line_of(wire.game) == WINNING_MOVES[:6]


def test_restart_and_solve_keeps_the_players_moves():
    wire = shown(SEED).make(THROWN_AWAY)
    wire.click("restart")
    wire.click("solve")
    assert "Your own moves are kept" in wire.says
    assert line_of(wire.game) == line_of(AlpineGame.resume()) == THROWN_AWAY
    wire.accept_offer()
    while wire.game.status == "playing":
        assert not cards_named(wire.state) & set(wire.game.position.unseen)
        wire.click("redo")
    assert wire.game.status == "won"
    resumed = Wire(AlpineGame.resume())
    resumed.click("line", place=0)
    assert line_of(resumed.game) == THROWN_AWAY
    assert len(resumed.table["otherLines"]) == 1


@pytest.mark.parametrize("clicked", [True, False])
def test_a_move_that_replaces_undone_moves_keeps_them(clicked):
    wire = shown(SEED).make(WINNING_MOVES)
    wire.click("go_to", turn=1)
    wire.click("rest") if clicked else wire.game.rest()
    assert wire.table["otherLines"] == [
        {"title": "A line of 24 moves", "detail": "differs from move 2 on"}
    ]
    wire.accept_offer()
    assert (wire.game.turn, line_of(wire.game)) == (1, WINNING_MOVES)
    wire.click("line", place=0)
    assert line_of(wire.game) == ["5C AC", "rest"]
    wire.click("line", place=1)
    assert "no such line" in wire.says


def test_clicking_the_next_move_in_the_list_keeps_the_rest():
    wire = shown(SEED).make(WINNING_MOVES)
    wire.click("restart")
    wire.make(WINNING_MOVES[:2])
    assert (wire.game.turn, line_of(wire.game), wire.table["otherLines"]) == (2, WINNING_MOVES, [])


def test_many_short_lines_do_not_push_out_a_long_one():
    game = played(WINNING_MOVES, AlpineGame(SEED))
    game.restart()
    for route in game.legal_routes[: MAX_SCRIPTED_LINES + 5]:
        game.play(route), game.undo()
    titles = [line["title"] for line in Wire(game).table["otherLines"]]
    assert (len(titles), titles[0]) == (MAX_SCRIPTED_LINES, "A line of 24 moves")


@pytest.mark.parametrize("resumed", [False, True])
def test_no_number_of_scripted_lines_pushes_out_one_that_was_clicked(resumed):
    game = Wire(AlpineGame(SEED)).make(["rest", WINNING_MOVES[0]]).game
    game, clicked = AlpineGame.resume() if resumed else game, game.history
    for place in range(MAX_SCRIPTED_LINES + 10):
        game.restart()
        game.play(game.legal_routes[place])
        game.autoplay(strategies.cautious, 6)
    lines = game._timeline.other_lines
    assert (clicked in lines, len(lines)) == (True, MAX_SCRIPTED_LINES + 1)


def test_scripts_that_go_on_from_a_clicked_line_keep_it_and_do_not_pile_up():
    game = Wire(AlpineGame(SEED)).make(["rest"]).game
    for place in range(MAX_SCRIPTED_LINES + 10):
        game.go_to(1)
        game.play(game.legal_routes[place])
    assert len(game._timeline.other_lines) == MAX_SCRIPTED_LINES
    for place in range(MAX_SCRIPTED_LINES + 10):
        game.restart()
        game.play(game.legal_routes[place])
        game.autoplay(strategies.cautious, 6)
    assert [str(line[0]) for line in game._timeline.other_lines].count("rest") == 1


def test_every_clicked_line_is_kept():
    wire = Wire(AlpineGame(SEED))
    for route in wire.game.legal_routes[: MAX_SCRIPTED_LINES + 5]:
        wire.make([route]).click("undo")
    assert len(Wire(AlpineGame.resume()).table["otherLines"]) == MAX_SCRIPTED_LINES + 4
