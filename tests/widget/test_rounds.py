"""A round on the table: the pause, the verdict, the tally and the way back to a full game."""

import json
import os
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from alpine_widget import (
    AlpineError,
    AlpineGame,
    Cards,
    Game,
    Rules,
    can_finish,
    hand_in,
    load_class,
    round_tally,
    saved_games,
)
from alpine_widget.model.cards import BY_NUMBER
from alpine_widget.saving import progress
from alpine_widget.widget.table import practice

from ..helpers.games import (
    BEST_FINISH,
    BEST_LINE,
    LAST_CARD,
    LAST_TWO,
    POOR_LINE,
    SEED,
    WINNING_MOVES,
    played,
)
from ..helpers.manual import code_blocks
from ..helpers.wire import Wire, cards_named


@pytest.fixture(autouse=True)
def quick_replay(monkeypatch):
    monkeypatch.setattr(practice, "REPLAY_DELAY", 0)


def deal_4(**options):
    return Wire(AlpineGame(4, rules=LAST_CARD, **options))


def verdict(wire):
    return wire.ask("verdict")["comparison"]


def said(wire):
    return " | ".join(f"{r['headline']}. {r['detail']}" for r in verdict(wire)["remarks"])


def outs_in(line):
    return Cards(card for card, share in zip(BY_NUMBER, line["shares"], strict=True) if share == 1)


def totals(level="last card"):
    tally = round_tally(level)
    return len(tally), tally.won, tally.expected, tally.best


def play_best(wire):
    while not wire.table["round"]["isDecided"]:
        wire.make([wire.game.position.best_play().move])
    return wire


def test_the_table_says_the_goal_and_what_a_rest_does():
    wire = deal_4()
    assert wire.table["faceDown"] == {
        "count": 41,
        "headline": "1 card left to draw, out of 42 unseen.",
        "detail": "Empty your hand to win. A rest draws the last card, and any route may follow.",
    }
    wire.make(BEST_LINE)
    assert "A rest, or a route that draws, now loses." in wire.table["faceDown"]["detail"]
    assert wire.says.startswith("You can win: play out your hand")
    assert verdict(wire) is None


def test_the_last_draw_waits_for_the_marks_and_any_other_click_takes_it_back():
    wire = deal_4().make(BEST_LINE[:-1])
    wire.click("rest")
    assert (wire.game.turn, wire.table["round"]["lastCard"]["kept"]) == (3, ["8H"])
    assert not cards_named(wire.state) & set(wire.game.position.unseen)
    wire.click("clear")
    wire.click("turn_card", marks=[])
    assert (wire.game.turn, wire.table["round"]["lastCard"]) == (3, None)
    assert wire.says.startswith("No move is waiting")
    wire.click("rest")
    wire.game.undo()
    assert wire.table["round"]["lastCard"] is None


def test_the_verdict_sets_the_marks_and_both_lines_side_by_side():
    wire = deal_4().make(POOR_LINE[:-1])
    outs = wire.game.position.odds("6C").outs(can_finish("6C"))
    wire.play("6C")
    wire.click("turn_card", marks=["KH", "QH", "4C", "8H"])
    assert wire.says.startswith("This round is lost")
    own, best = verdict(wire)["lines"]
    assert (own["figure"], best["figure"]) == ("wins 17/42 ≈ 40.5%", "wins 31/42 ≈ 73.8%")
    assert (outs_in(own), outs_in(best)) == (outs, Game(4, rules=LAST_CARD).best_play().outs)
    assert [BY_NUMBER[place] for place in own["marks"] + own["drawn"]] == ["KH", "QH", "4C", "4C"]
    assert "You marked 2 of them, and 1 card that cannot win. You overlooked 15." in own["text"]
    assert said(wire) == (
        "There was a better line. Yours had 17 outs, and the best has 31. | You were unlucky."
        " 4♣ came, which was not an out. The best line would have won."
    )


@pytest.mark.parametrize(
    ("card", "line", "choice", "luck"),
    [
        ("4C", [*BEST_LINE, *BEST_FINISH], "You chose well.", "You were lucky"),
        ("KS", BEST_LINE, "You chose well.", "You were unlucky"),
        ("KS", POOR_LINE, "There was a better line", "The best line would have lost"),
        ("4C", [*BEST_LINE, "8H"], "you missed the finish", "You were lucky"),
        ("KS", ["rest"], "Yours had 5 outs", "The odds were against you"),
        ("4C", ["2H 3H"], "Yours had 0 outs", "Luck played no part"),
    ],
)
def test_the_choice_and_the_luck_are_judged_apart(card, line, choice, luck):
    deck = [*Game(4, rules=LAST_CARD).hand, card]
    wire = play_best(deal_4(deck=deck).make(line))
    about_choice, about_luck = said(wire).split(" | ")
    assert (choice in about_choice, luck in about_luck) == (True, True)
    assert "Only a numbered deal" in verdict(wire)["note"]
    assert not round_tally()


def test_the_verdict_is_no_help_and_only_the_first_try_counts():
    wire = deal_4().make(POOR_LINE)
    assert verdict(wire)["note"] == ""
    wire.make(["rest"])
    assert (wire.game.status, wire.game.assistance, saved_games()[0].unaided) == ("lost", (), True)
    first = 1, 0, Fraction(17, 42), Fraction(31, 42)
    assert totals() == first
    wire.click("restart")
    wire.make(BEST_LINE + BEST_FINISH)
    assert (wire.game.assistance, totals()) == (("hints",), first)
    assert "Only your first try" in verdict(wire)["note"]
    deal_4().make(BEST_LINE + BEST_FINISH)
    assert totals() == first


def test_undo_before_the_draw_is_still_a_first_try_but_not_after_it():
    wire = deal_4().make(POOR_LINE[:-1])
    wire.click("restart")
    wire.make(BEST_LINE)
    assert totals() == (1, 0, Fraction(31, 42), Fraction(31, 42))  # To leave now is to lose.
    wire.click("restart")
    wire.make(POOR_LINE)
    assert totals() == (1, 0, Fraction(31, 42), Fraction(31, 42))


def test_a_first_try_is_finished_after_a_restart_of_the_kernel():
    deal_4().make(BEST_LINE).game.close()
    Wire(AlpineGame.resume()).make(BEST_FINISH)
    assert totals() == (1, 1, Fraction(31, 42), Fraction(31, 42))


def test_a_missed_finish_is_told_apart_from_bad_luck():
    deal_4().make([*BEST_LINE, "8H"])
    assert "In 1 round you drew an out but missed the finish." in repr(round_tally())


def test_help_before_the_draw_or_a_script_alone_keeps_a_round_out_of_the_tally():
    scripted = Wire(played(POOR_LINE, AlpineGame(4, rules=LAST_CARD)))
    scripted.click("restart")
    scripted.make(BEST_LINE + BEST_FINISH)
    helped = Wire(AlpineGame(2, rules=LAST_CARD))
    helped.click("hint")
    assert "This round had help" in verdict(play_best(helped))["note"]
    assert not round_tally()


def test_a_first_click_after_the_draw_does_not_bring_a_lucky_round_into_the_tally():
    wire = Wire(played(BEST_LINE, AlpineGame(4, rules=LAST_CARD)))
    wire.click("undo")
    wire.make(["rest", *BEST_FINISH])
    Wire(played(BEST_LINE, AlpineGame(4, rules=LAST_CARD))).make(BEST_FINISH)
    assert not round_tally()


def test_two_poor_choices_leave_a_chance_that_is_still_a_probability():
    wire = Wire(AlpineGame(1, rules=LAST_TWO)).make(["JC", "KH", "9D 3D"])
    assert "Up to the first draw, yours had a chance of" in said(wire)
    assert "From there, yours had 0 outs" in said(wire)
    assert totals("last two")[:3] == (1, 0, 0)


def test_the_verdict_says_when_a_move_owed_too_many_cards():
    own = verdict(deal_4().make(["3H 2H"]))["lines"][0]
    assert own["text"] == "3♥ 2♥. Its last move owes more cards than are left to draw."


def test_the_best_line_is_replayed_and_the_players_own_is_kept():
    wire = deal_4()
    wire.click("best_line")
    assert "once a round is over" in wire.says
    wire.make(POOR_LINE).click("best_line")
    assert [str(move) for move in wire.game.history[:4]] == BEST_LINE
    assert (wire.game.status, len(wire.table["otherLines"])) == ("won", 1)
    assert (totals()[1], saved_games()[0].result) == (0, "lost")
    strict = deal_4(aids=()).make(POOR_LINE)
    strict.click("best_line")
    assert "switched off" in strict.says


@pytest.mark.slow
def test_ten_rounds_in_a_row_add_up_and_leave_the_real_game_alone(monkeypatch):
    monkeypatch.setattr(progress, "_PER_FILE", 3)
    monkeypatch.setattr("alpine_widget.game.timeline.MAX_SHELVED", 4)
    monkeypatch.setattr("alpine_widget.saving.index.RECENT", 2)
    wire, chances, won = Wire(AlpineGame(SEED)).make(WINNING_MOVES[:3]), [], 0
    for number in range(10):
        wire.click("new_game") if number else wire.click("round", level="last card")
        chances.append(wire.game.position.best_play().chance)
        won += play_best(wire).game.status == "won"
        assert said(wire).startswith("You chose well")
    assert all(0 < chance < 1 for chance in chances)
    assert totals() == (10, won, sum(chances), sum(chances))
    assert [row.best for row in round_tally()] == chances
    lines = verdict(wire)["tally"]["lines"]
    assert [line["total"] for line in lines] == [str(won), *[f"{sum(chances):.1f}"] * 2]
    assert (len(lines[0]["shares"]), lines[0]["shares"][-1]) == (10, won / 10)

    listing = wire.ask("my_games")
    assert ["unfinished" in game["progress"] for game in listing["games"]] == [True] + [False] * 7
    assert listing["places"] == "1 to 8 of 11"
    assert (listing["tallies"][0]["lines"], saved_games().win_rate) == (lines, None)
    fresh = Wire(AlpineGame())
    fresh.click("shown")
    assert fresh.table["offer"]["detail"] == f"deal {SEED}, 3 moves"
    wire.click("full_game")
    assert (wire.game.seed, wire.game.turn, wire.table["round"]) == (SEED, 3, None)
    assert Wire(AlpineGame.resume(next(g for g in saved_games() if g.seed == SEED))).game.turn == 3


def test_a_table_that_began_with_a_round_leads_to_a_full_game_and_offers_the_old_one():
    Wire(AlpineGame(SEED)).make(WINNING_MOVES[:3])
    wire = Wire(AlpineGame.round(size="large"))
    assert (wire.game.rules, wire.game.size) == (LAST_CARD, "large")
    wire.click("full_game")
    assert (wire.game.rules, wire.table["offer"]["label"]) == (Rules(), "continue your game")


@pytest.mark.slow
def test_last_two_judges_each_stretch_and_tallies_the_chances_at_the_last_draw():
    wire = Wire(AlpineGame(3, rules=LAST_TWO))
    start = wire.game.position.best_play()
    wire.make(["rest"])
    assert wire.table["faceDown"]["headline"] == "1 card left to draw, out of 44 unseen."
    first, best, *_ = verdict(play_best(wire))["lines"]
    for line, chance in (first, start.moves["rest"]), (best, start.chance):
        shares = [share for share in line["shares"] if share is not None]
        assert (len(shares), sum(shares) / 45) == (45, pytest.approx(float(chance), abs=1e-4))
    then, ahead = wire.game._timeline.positions[1], start.position
    (card,) = set(then.hand) - set(ahead.hand)
    for move in start.line[:-1]:
        ahead = ahead.after(move)
    ahead = ahead.after(start.line[-1], drawn=[card])
    assert totals("last two")[2:] == (then.best_play().chance, ahead.best_play().chance)
    assert not round_tally("last card")


def test_the_odds_panel_and_a_forecast_ask_for_the_finish():
    wire = deal_4(predict_mode=True).make(BEST_LINE[:-1])
    rest = json.loads(wire.state["_odds"])["rest"]
    assert (rest["question"], "odds" in rest) == ("Will you be able to play out your hand?", False)
    wire.click("predict", move="rest", percent=70)
    odds = json.loads(wire.state["_odds"])["rest"]["odds"]
    assert (odds["hands"], len(odds["outs"])) == ("31 of the 42 cards you could draw", 31)
    wire.make(["rest"])
    assert Game.from_record(wire.game.record()).forecasts[0].happened is True


def test_why_follows_the_hint_and_the_review():
    wire = deal_4(show_chance=True)
    assert wire.table["coach"]["chance"]["note"] == "with best play: 31/42"
    assert wire.ask("why", turn=-1)["comparison"] is None
    wire.select("4S")
    wire.click("hint")
    assert wire.table["coach"]["hasWhy"]
    why = wire.ask("why", turn=-1)["comparison"]
    assert why["remarks"][0]["headline"] == "Traverse 5♠ is better than Traverse 4♠."
    wire.click("clear")
    wire.make(POOR_LINE).click("review")
    assert [move["hasWhy"] for move in wire.table["coach"]["review"]["moves"]][:2] == [True, False]
    assert wire.ask("why", turn=0)["comparison"] == why
    assert wire.ask("why", turn=99)["comparison"] is None
    wire.game.aids = ()
    assert wire.ask("why", turn=0)["comparison"] is None


@pytest.mark.slow
def test_why_names_no_card_that_has_gone_back_into_the_deck():
    wire = Wire(AlpineGame(1, start=AlpineGame.puzzle(30).position))
    while wire.game.status == "playing":
        wire.make(["rest"])
    wire.click("review")
    wire.click("restart")
    for turn in range(1, len(wire.table["moves"])):
        assert wire.ask("why", turn=turn)["comparison"] is None


def test_a_round_that_the_table_calls_lost_is_a_loss_in_a_class():
    lost = deal_4().make(POOR_LINE).game
    won = deal_4().make(BEST_LINE + BEST_FINISH).game
    assert "Not finished" not in hand_in("Ada", lost)._repr_html_()
    results = load_class([hand_in("Ada", lost), hand_in("Bo", won)])
    assert (results.win_rate.successes, results.win_rate.trials) == (1, 2)
    assert "unfinished" not in results.games[0].flags


def test_a_forecast_is_marked_once_the_coach_has_shown_its_answer():
    in_round, whole = played(BEST_LINE[:-1], Game(4, rules=LAST_CARD)), Game(SEED)
    assert "31/42" in repr(in_round.hint())
    assert in_round.predict(0.7, "rest", can_finish()).after_odds
    whole.hint()
    assert not whole.predict(0.5, "5C AC").after_odds
    whole.why("2H 3H")
    assert whole.predict(0.5, "2H 3H").after_odds


def test_the_game_offered_is_the_last_played_whatever_the_dates_of_the_files():
    for seed in 1, 2:
        Wire(AlpineGame(seed)).make(["rest"])
    os.utime(Path(os.environ["ALPINE_HOME"], saved_games()[0].file_name), (0, 0))
    fresh = Wire(AlpineGame())
    fresh.click("shown")
    assert fresh.table["offer"]["detail"] == "deal 2, 1 move"


def test_a_table_that_saves_nothing_keeps_its_own_tally():
    wire = deal_4(autosave=False).make(POOR_LINE)
    assert verdict(wire)["tally"]["title"] == "Your tally: 1 round of last card"
    assert not round_tally()


def test_a_damaged_file_is_named_and_costs_no_other_round():
    deal_4().make(POOR_LINE)
    (file,) = Path(os.environ["ALPINE_HOME"]).glob("progress-*")
    file.write_bytes(damaged := file.read_bytes().replace(b"lost", b"won"))
    play_best(Wire(AlpineGame(2, rules=LAST_CARD)))
    tally = round_tally()
    assert ([row.seed for row in tally], file.read_bytes()) == ([2], damaged)
    assert tally.problems == (f"The file {file.name} is damaged.",)


def test_the_manuals_file_opens_as_a_tally_a_frame_a_plot_and_a_pickle():
    folder = Path(os.environ["ALPINE_HOME"])
    folder.mkdir(parents=True, exist_ok=True)
    text = code_blocks("reference/formats.md", "json")[1]
    (folder / "progress-1.json").write_text(text, encoding="utf-8")
    assert totals() == (1, 0, Fraction(17, 42), Fraction(31, 42))
    assert Wire(AlpineGame()).ask("puzzles")["solved"] == [1, 2]
    tally = round_tally("Last Card")
    assert tally.to_frame().chance.tolist() == [17 / 42]
    assert [line.get_ydata()[0] for line in tally.plot().lines] == [0, 17 / 42, 31 / 42]
    assert list(pickle.loads(pickle.dumps(tally))) == list(tally)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: AlpineGame.round("storm"), "'last card' or 'last two', not 'storm'"),
        (lambda: AlpineGame.round(4), "'last card' or 'last two', not 4"),
        (lambda: AlpineGame.round(seed=4), "picks its own seed"),
        (lambda: round_tally("icy"), "'last card' or 'last two'"),
    ],
)
def test_a_level_that_is_no_round_is_refused(call, cause):
    with pytest.raises(AlpineError, match=cause):
        call()
