"""What the routes say about chess, against python-chess."""

import io
import re
from collections import Counter

import chess
import chess.pgn
import pytest

from anymove import Position, load_rules
from anymove.host.selection import Selection
from anymove.web.game_cache import REMEMBERED_GAMES, GameCache
from tests.web.serving import serving

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def check_position(view, board):
    assert view["fen"] == board.fen()
    assert view["men"] == {chess.square_name(at): str(m) for at, m in board.piece_map().items()}
    assert sorted(view["moves"]) == sorted(move.uci() for move in board.legal_moves)
    assert view["check"] == (
        chess.square_name(board.king(board.turn)) if board.is_check() else None
    )
    assert (view["outcome"] or {"result": "*"})["result"] == board.result()
    if not board.is_check():
        passed = board.copy(stack=False)
        passed.push(chess.Move.null())
        assert sorted(view["waiting"]) == sorted(move.uci() for move in passed.legal_moves)


@pytest.mark.parametrize("chess960", [False, True])
def test_a_whole_game_agrees_with_python_chess(site, chess960):
    game = {"chess960": chess960, "seed": 3}
    reply = site.ask("start", **game)
    board = chess.Board(reply["start"], chess960=chess960)
    game |= {"fen": reply["start"], "moves": []}
    while not board.is_game_over():
        reply = site.ask("move", **game)
        move = board.parse_uci(reply["move"]["uci"])
        assert reply["move"]["san"] == board.san_and_push(move)
        check_position(reply["position"], board)
        game["moves"].append(move.uci())
    assert "the game is over" in site.post("move", **game).json["error"]
    read = chess.pgn.read_game(io.StringIO(site.ask("pgn", **game)["pgn"]))
    assert not read.errors
    assert (read.end().board().fen(), read.headers["Result"]) == (board.fen(), board.result())


@pytest.mark.parametrize(
    ("fen", "move", "shifts", "captured"),
    [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", {"e1": "g1", "h1": "f1"}, None),
        ("r3k3/8/8/8/8/8/8/4K3 b q -", "O-O-O", {"e8": "c8", "a8": "d8"}, None),
        ("4k3/8/8/8/8/8/8/5KR1 w G -", "f1g1", {"f1": "g1", "g1": "f1"}, None),
        ("4k3/8/8/8/8/8/8/6KR w H -", "g1h1", {"g1": "g1", "h1": "f1"}, None),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", {"e5": "d6"}, "d5"),
        ("1n2k3/P7/8/8/8/8/8/4K3 w - -", "a7b8n", {"a7": "b8"}, "b8"),
    ],
)
def test_a_move_says_which_men_shift_and_which_is_taken(site, fen, move, shifts, captured):
    described = site.ask("move", fen=fen, move=move)["move"]
    assert (described["shifts"], described["captured"]) == (shifts, captured)


@pytest.mark.parametrize(
    ("fen", "castlings"),
    [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", {"e1h1": "e1g1", "e1a1": "e1c1"}),
        ("4k3/8/8/8/8/8/8/R3K2R w HA -", {"e1g1": "e1h1", "e1c1": "e1a1"}),
        ("4k3/8/8/8/8/8/8/5K1R w H -", {}),  # f1g1 is the king's ordinary step.
        ("4k3/8/8/8/8/8/8/6KR w H -", {}),  # The king stays on g1.
    ],
)
def test_castling_has_a_second_spelling_only_where_that_is_unambiguous(site, fen, castlings):
    assert site.ask("start", fen=fen)["position"]["castlings"] == castlings


def test_a_start_with_moves_gives_every_ply(site):
    board, plies = chess.Board(), site.ask("start", moves=["e4", "f7f5", "Qh5"])["plies"]
    for ply, san in zip(plies, ["e4", "f5", "Qh5+"], strict=True):
        assert ply["move"]["uci"] == board.push_san(san).uci()
        check_position(ply["position"], board)


@pytest.mark.parametrize(
    ("rank", "rights", "guess", "kept", "warning"),
    [
        ("1R2K1R1", "KQ", True, "GB", "read as Chess960"),
        ("1R2K1R1", "KQ", False, "-", "dropped"),
        ("R3K3", "KQ", True, "Q", "dropped"),
    ],
)
def test_chess960_is_guessed_only_if_asked_and_needed(site, rank, rights, guess, kept, warning):
    reply = site.ask("start", fen=f"4k3/8/8/8/8/8/8/{rank} w {rights} -", guess960=guess)
    assert reply["start"].split()[2] == kept
    assert reply["warnings"][0].startswith(warning)


@pytest.mark.parametrize("pieces", [{}, {"rook": "plain-rook"}])
def test_the_waiting_side_is_never_shown_taking_the_king(site, pieces):
    view = site.ask("start", fen="k7/8/8/8/8/8/8/R3K3 b - -", pieces=pieces)["position"]
    assert {"a1a7", "a1a8"} & set(view["waiting"]) == {"a1a7"}


def test_a_pasted_address_is_read_when_chess960_is_guessed_too(site):
    address = "https://lichess.org/analysis/4k3/8/8/8/8/8/8/1R2K1R1_w_KQ_-_0_1"
    assert site.ask("start", fen=address, guess960=True)["start"].split()[2] == "GB"


def test_a_pasted_fen_of_another_variant_gets_advice_for_the_page(site):
    error = site.post("start", fen="4k3/8/8/8/8/8/8/4K3[Q] w - -", guess960=True).json["error"]
    assert ("choose crazyhouse" in error, "--" in error) == (True, False)


def test_repetition_is_seen_whether_or_not_the_game_is_remembered(site, rules):
    moves = SHUFFLE * 4
    replies = [site.ask("move", moves=moves[:ply], move=move) for ply, move in enumerate(moves)]
    draw = {"result": "1/2-1/2", "termination": "fivefold-repetition"}
    assert [reply["position"]["outcome"] for reply in replies] == [None] * 15 + [draw]
    with serving(rules) as fresh:
        assert fresh.ask("move", moves=moves[:-1], move=moves[-1]) == replies[-1]


def test_a_ply_does_not_replay_the_game(site, monkeypatch):
    site.ask("move", moves=SHUFFLE, move="e2e4")
    played, play = [], Position.play
    monkeypatch.setattr(Position, "play", lambda self, m: played.append(str(m)) or play(self, m))
    site.ask("move", moves=[*SHUFFLE, "e2e4"], move="e7e5")
    assert played == ["e7e5"]


def test_the_oldest_game_is_forgotten(rules):
    referee, marker = GameCache(rules), rules.position()
    fens = [f"4k3/8/8/8/8/8/8/R3K3 w - - 0 {n + 1}" for n in range(REMEMBERED_GAMES + 1)]
    for fen in fens:
        referee.remember(fen, [], marker)
    assert referee.reach(fens[0], []).fen() == fens[0]
    assert referee.reach(fens[1], []) is marker


def test_chess960_games_start_from_random_back_ranks(site):
    starts = {site.ask("start", chess960=True, index=index)["start"] for index in range(5)}
    assert len(starts) > 1
    assert all(chess.Board(fen, chess960=True).chess960_pos() is not None for fen in starts)


def test_a_random_start_in_place_of_an_illegal_one_keeps_the_pockets(site):
    reply = site.ask("start", variant="pocketknight", pieces={"pawn": "nightrider"})
    assert "random position" in reply["warnings"][0]
    assert "[Nn]" in reply["start"]


def test_a_drawn_chess960_position_keeps_its_castling_under_orthodox_rules(site):
    reply = site.ask("start", generator="chess960")
    assert re.fullmatch("[A-H]{2}[a-h]{2}", reply["start"].split()[2])
    assert reply["position"]["fen"].split()[2] == "KQkq"


def test_every_generator_gives_a_position(site):
    for generator in set(site.ask("catalog")["generators"]) - {"caparandom"}:
        reply = site.ask("start", generator=generator, seed=1)
        board = chess.Board(reply["start"], chess960=True)
        moves = [board.parse_uci(move) for move in reply["position"]["moves"]]
        assert Counter(moves) == Counter(board.legal_moves), generator


@pytest.mark.parametrize("every", [19, pytest.param(1, marks=pytest.mark.slow)])
def test_variants_are_described_and_can_be_played(site, every):
    for variant in list(site.ask("catalog")["variants"])[::every]:
        begun = site.ask("start", variant=variant)
        position, move = begun["position"], site.ask("move", variant=variant, fen=begun["start"])
        goal, others = begun["descriptions"]["variant"], begun["descriptions"]["own"]
        assert re.search(r"\b(wins|loses)\b", goal), variant
        jargon = r"slot|etza|royal|further rule|of the kind|piece [A-Z]\b"
        assert not re.search(jargon, " ".join([goal, *others])), variant
        assert move["move"]["uci"].split(",")[0] in position["moves"], variant
        assert position["men"].keys() <= set(begun["board"]["squares"]), variant
        assert set(position["men"].values()) <= begun["kinds"].keys(), variant
        for kind in begun["kinds"].values():
            assert kind["description"], (variant, kind["slot"])
            assert kind["badge"] in ("", "•", kind["name"]), (variant, kind["slot"])
            assert not re.search("slot|[Bb]etza", kind["name"] + kind["description"]), variant


def test_every_variant_has_a_title_of_its_own(site):
    games = [game for family in site.ask("catalog")["families"].values() for game in family]
    assert [game["name"] for game in games if game["titles"] == [game["name"]]] == []
    assert len({game["titles"][0] for game in games}) == len(games)


def test_every_condition_is_described_and_so_is_one_that_is_added(site):
    conditions = site.ask("catalog")["conditions"]
    assert [name for name, description in conditions.items() if not description] == []
    names = ["no-check", "king-promotion"]
    added = site.ask("start", conditions=names)["descriptions"]
    assert added["conditions"] == {name: conditions[name] for name in names}


def test_the_catalog_groups_every_variant_and_loads_none(rules, monkeypatch):
    monkeypatch.setattr(Selection, "load", lambda self: pytest.fail("rules were loaded"))
    with serving(rules) as client:
        catalog = client.ask("catalog")
    grouped = [variant["name"] for family in catalog["families"].values() for variant in family]
    assert sorted(grouped) == sorted(catalog["variants"])


@pytest.mark.parametrize(
    ("variant", "fen", "move", "captured"),
    [
        ("atomic", "4k3/8/8/2npP3/8/8/8/4K3 w - d6", "e5d6", "d5"),
        ("atomic", "4k3/8/8/3p4/2n5/8/8/3RK3 w - -", "d1d5", "d5"),
        ("andernach", "4k3/8/8/3p4/4P3/8/8/4K3 w - -", "e4d5", "d5"),
    ],
)
def test_the_victim_is_told_from_a_capture_s_effects(site, variant, fen, move, captured):
    assert site.ask("move", variant=variant, fen=fen, move=move)["move"]["captured"] == captured


def test_a_piece_that_a_condition_brings_is_described(site):
    pawn = site.ask("start", variant="berolina")["kinds"]["P"]
    assert (pawn["fairy"], pawn["own"]) == (True, pawn["generator"])
    assert "diagonally" in pawn["description"]
    assert (pawn["diagram"]["moves"], pawn["diagram"]["captures"]) == (["c5", "e5"], ["d5"])


def test_only_the_royal_man_that_is_attacked_is_in_check(site):
    view = site.ask("start", variant="coregal", fen="3qk3/8/8/8/8/8/8/3RK2Q b - -")["position"]
    assert view["checks"] == ["d8"]


def test_of_two_kings_only_the_royal_one_is_in_check(site):
    view = site.ask("start", variant="twokings", fen="k7/8/8/8/8/8/4n3/2K3K1 w - -")["position"]
    assert (view["checks"], view["royal"]) == (["c1"], ["c1", "a8"])


def test_a_variant_that_is_always_shuffled_draws_its_own_starts(site):
    starts = {site.ask("start", variant="caparandom", index=index)["start"] for index in range(3)}
    assert [sorted(fen.split("/")[0]) for fen in starts] == [sorted("rnabqkbcnr")] * 3


def test_men_that_never_run_out_are_in_a_pocket_though_the_fen_has_none(site):
    view = site.ask("start", variant="ataxx")["position"]
    assert "[" not in view["fen"]
    assert view["pockets"]["w"]["p"] > 0


def test_a_confined_man_s_diagram_is_drawn_where_it_can_stand(site):
    kinds = site.ask("start", variant="xiangqi")["kinds"]
    # The diagram has a friend on the man's left.
    expected = {"K": ("e2", "e1 f2 e3"), "A": ("e2", "d1 f1 d3 f3"), "B": ("e3", "c1 c5")}
    for letter, (origin, moves) in expected.items():
        diagram = kinds[letter]["diagram"]
        assert (diagram["origin"], diagram["moves"]) == ([origin], moves.split())
    assert kinds["k"]["diagram"]["captures"] == ["e8", "f9", "e10"]


@pytest.mark.parametrize(
    ("fen", "checks"),
    [("4k3/8/8/8/8/8/8/K3R3 b - -", ["e8"]), ("3kk3/8/8/8/8/8/8/K2RR3 b - -", ["d8", "e8"])],
)
def test_check_shows_on_the_last_kings_of_spartan(site, fen, checks):
    reply = site.ask("start", variant="spartan", fen=fen)
    assert (reply["position"]["checks"], reply["kinds"]["k"]["royal"]) == (checks, True)


def test_without_a_seed_each_page_gets_its_own(site):
    assert len({site.ask("catalog")["seed"] for _ in range(3)}) > 1


@pytest.mark.parametrize(
    ("selection", "fairies"),
    [
        ({}, ""),
        ({"pieces": {"knight": "camel", "rook": "plain-rook"}}, "n"),
        ({"variant": "knightmate"}, "km"),
        ({"variant": "hoppelpoppel", "pieces": {"knight": "knight"}}, "b"),
    ],
)
def test_a_piece_is_fairy_if_it_moves_unlike_its_letter_in_chess(site, selection, fairies):
    legend = site.ask("start", **selection)["legend"]
    assert {letter for letter, kind in legend.items() if kind["fairy"]} == set(fairies)


def test_a_name_stays_text_in_its_tag(site):
    pgn = site.ask("pgn", moves=["e4"], white='A"]\n[Result "1-0\ud800')["pgn"]
    read = chess.pgn.read_game(io.StringIO(pgn))
    assert (read.headers["Result"], read.next().san()) == ("*", "e4")


def test_a_board_of_one_rank_opens(tmp_path):
    (file := tmp_path / "line.ini").write_text(
        "[line:chess]\nmaxRank = 1\nstartFen = KNR2rnk w - - 0 1\ncastling = false\npawn = -"
    )
    with serving(load_rules(plugins=[file])) as client:
        moves = client.ask("start", variant="line")["position"]["moves"]
    assert moves == ["c1d1", "c1e1", "c1f1"]


def test_only_a_pass_is_labelled_as_one(site):
    plies = site.ask("start", variant="janggi", moves=["e2e2", "e9e8"])["plies"]
    assert [(ply["move"]["san"], ply["move"].get("label")) for ply in plies] == [
        ("Ke2", "pass"),
        ("Ke8", None),
    ]
