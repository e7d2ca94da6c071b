import random
import warnings
from functools import reduce

import chess
import chess.pgn
import chess.variant
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anymove import AnymoveError, AnymoveWarning, Book, Position, load_rules, random_games
from tests.books.games import after

pytestmark = pytest.mark.filterwarnings("error::anymove.AnymoveWarning")

TAG = '[Event "a"]\n'
NEXT = '\n\n[Event "next"]\n\n1. d4 *\n'
ITALIAN = "e4", "e5", "Nf3", "Nf6", "Bc4", "Bc5"
BEFORE_CASTLING = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"
RESULTS = [
    *["1-0", "0-1", "1/2-1/2", "*", "1/2 - 1/2", "1 - 0", "0.5-0.5", "0,5:0,5", "1.0-0.0", "½-½"],
    *["1:0", "0:0", "+:-", "-:+", "-:-", "+--", "--+", "=-=", "1/2-0", "0-1/2", "0-0", "0 - 0"],
]
SIGNS = ["", "", "!?", " +-", "+-", " =", "=", "±", " +/-", "-/+", "=+", " ∞", " $14", " N"]


def decorated_game(rng):
    """A random game as python-chess writes it, with what real archives add, and its last FEN."""
    board = chess.Board(rng.choice([chess.STARTING_FEN, "r3k2r/1p4P1/8/P7/8/8/8/R3K2R b KQkq -"]))
    node = game = chess.pgn.Game.from_board(board)
    for _ in range(rng.choice([0, 1, 2, 5, 14])):
        if not (moves := list(board.legal_moves)):
            break
        special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        passes = rng.random() < 0.1 and not board.is_check()
        move = chess.Move.null() if passes else rng.choice(moves + special * 20)
        comment = rng.choice(["", "", "", "1-0 (0-0", '[Round "2"] 1. e4', "a\n\n1. d4 *"])
        parent, node = node, node.add_variation(move, comment=comment)
        if rng.random() < 0.1:
            parent.add_variation(rng.choice(moves))
        board.push(move)
    result = game.headers["Result"] = rng.choice(RESULTS)
    exporter = Decorator(rng, columns=rng.choice([None, 20, 80]))
    text = game.accept(exporter)
    if rng.random() < 0.2:
        text = text.replace("\n[Site", "\n[BlackElo 1710]\n[Site", 1)
    # Where castling is legal, a "0-0" before the last one is that move and no repeated result.
    if result.replace(" ", "") != "0-0" or not board.has_kingside_castling_rights(board.turn):
        text = rng.choice([text, f"{text} {result}", f"{text}\n\n{result}"])
    if "0" not in result[::2] and board.move_stack and rng.random() < 0.3:
        text = text.removesuffix(result)
    return text + rng.choice(["\n", "\n\n"]), board.fen()


class Decorator(chess.pgn.StringExporter):
    def __init__(self, rng, columns):
        super().__init__(columns=columns)
        self.rng, self.numbering = rng, rng.choice(["true", "true", "from 0", "always 1"])
        self.spelling = rng.choice([{}, {"--": "Z0", "O-O": "0-0", "O-O-O": "0-0-0"}])

    def visit_move(self, board, move):
        san = board.san(move)
        number = {"true": board.fullmove_number, "from 0": board.fullmove_number - 1}
        if board.turn or self.force_movenumber:
            self.write_token(f"{number.get(self.numbering, 1)}{'.' if board.turn else '...'} ")
        suffix = " ep" if board.is_en_passant(move) else self.rng.choice(SIGNS)
        self.write_token(f"{self.spelling.get(san, san)}{suffix} ")
        self.force_movenumber = False


@settings(max_examples=150)
@given(st.integers(0, 1 << 32))
def test_what_the_oracle_writes_is_read_back_with_any_decoration(rules, tmp_path_factory, seed):
    rng = random.Random(seed)
    texts, fens = zip(*(decorated_game(rng) for _ in range(4)), strict=True)
    path = tmp_path_factory.getbasetemp() / "decorated"
    path.write_text("".join(texts), encoding="utf-8")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*the numbers start again")
        assert tuple(position.fen() for position in Book(rules, path)) == fens


@pytest.mark.parametrize("result", [*RESULTS, "1-0ff"])
def test_a_result_ends_one_game_however_often_it_is_written(read, result):
    text = f'[Result "{result}"]\n1. e4 e5 {result} {result}\n\n{result}' + NEXT
    assert read(text) == [after("e4", "e5"), after("d4")]


@pytest.mark.parametrize(
    ("tag", "ending", "moves"),
    [
        ("0-0", "0-0", []),
        ("0-0", "4. 0-0", ["O-O"]),
        ("0-0", "4. 0-0 0-0", ["O-O"]),
        ("0-0", "4. 0-0 0-0 0-0", ["O-O", "O-O"]),
        ("0-0", "4. 0-0 0-0 *", ["O-O", "O-O"]),
        ("0-0", "4. d3 0-0 5. c3 0-0", ["d3", "O-O", "c3"]),
        ("1-0", "4. 0-0 0-0", ["O-O", "O-O"]),
        ("*", "4. 0 - 0 *", ["O-O"]),
    ],
)
def test_zeros_are_castling_unless_they_end_a_double_forfeit(read, tag, ending, moves):
    assert read(f'[Result "{tag}"]\n{BEFORE_CASTLING} {ending}') == [after(*ITALIAN, *moves)]


def test_games_without_tags_may_be_numbered_from_0(read):
    fens = read("0. e4 e5 1. Nf3\n0. d4 d5 1. c4\n")
    assert fens == [after("e4", "e5", "Nf3"), after("d4", "d5", "c4")]


def test_lines_of_openings_under_one_set_of_tags_bring_a_warning(read):
    with pytest.warns(AnymoveWarning, match="line 3: the numbers start again"):
        assert read(TAG + "1. e4 e5\n1. d4 d5") == [after("e4", "e5", "d4", "d5")]


@pytest.mark.parametrize("word", ["ep", "e.p.", "e.p", "ep!?", "e.p. +-"])
def test_en_passant_may_be_marked(read, word):
    assert read(f"1. e4 a6 2. e5 d5 3. exd6 {word}") == [after("e4", "a6", "e5", "d5", "exd6")]


@pytest.mark.parametrize("null", ["--", "Z0", "0000", "@@@@", "--!?"])
def test_a_null_move_is_a_pass(read, null):
    assert read(f"1. e4 {null} 2. d4") == [after("e4", "--", "d4")]


@pytest.mark.parametrize(
    "tag",
    [
        "[BlackElo 1710]",
        '[White Elo "1"]',
        '[Site "open]',
        '[Site "no bracket"',
        'Site "no bracket"]',
        '[Site "on two\nlines"]',
        "[Site 'a]b']",
        '[a "\\"]' * 20_000,
    ],
    ids=range(8),
)
@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_broken_tag_hides_no_other(read, tag, gap):
    gap = "\n" if tag.endswith('"]') and tag.count("[") < 2 else gap
    text = f'{TAG}{tag}{gap}[FEN "{after("e4")}"]\n1... e5'
    assert read(text + NEXT) == [after("e4", "e5"), after("d4")]


@pytest.mark.parametrize(
    "tag",
    ['FEN ""', 'FEN "?"', 'FEN "startpos"']
    + [f'Variant "{name}"' for name in ("Classical", "Standard Chess", "From Position", "blitz")],
)
def test_tags_that_mean_ordinary_chess(read, tag):
    assert read(f"[{tag}]\n1. e4 *") == [after("e4")]


BAD_GAMES = {
    "line 2: White is in check and cannot pass": "1. d4 e6 2. c4 Bb4+ 3. --",
    "line 2: a comment inside a comment": "1. e4 {a {b} 1-0 (c} e5 *",
    '"c" is not a move.*line 2 has a comment inside': "1. e4 {a {b} c; d} e5\n*",
    'line 2: a "}" closes no comment': "1. e4 e5} *",
    'line 2: "Nf3" follows the result': "1. e4 e5 1-0 Nf3",
    'line 4: "Nf3" follows the result': "1. e4 e5 1-0\n\n2. Nf3 Nc6\n\nNc3 1-0",
    r'line 3: "\[Nf3 is better\]" is not a tag': "1. e4 e5\n[Nf3 is better]\n2. Nc3 *",
    r'line 2: "\[FEN 4k3.*" is not a tag': "[FEN 4k3/8/8/8/8/8/8/4K3 w - - 0 1]\n*",
    r'line 2: "\[Variant Atomic\]" is not a tag': "[Variant Atomic]\n1. e4 *",
    'line 2: "O-O-" is not a move': f"{BEFORE_CASTLING} 4. O-O- *",
    "line 2: this comment is not closed": "1. e4 { e5 *",
    "line 2: this variation is never closed": "1. e4 (1. d4 *",
    "line 2: .* --piece knight=camel": '[Pieces "knight=camel"]\n1. Nc4 *',
    "line 2: .* --condition atomic": '[Conditions "atomic"]\n1. e4 d5 2. exd5 *',
    'line 2: the game.s variant is "Losers"': '[Variant "Losers"]\n1. e4 *',
}


@pytest.mark.parametrize("cause", BAD_GAMES)
def test_a_bad_game_is_refused_by_its_cause_or_skipped_whole(read, cause):
    text = TAG + BAD_GAMES[cause] + NEXT
    with pytest.raises(AnymoveError, match=f"{cause}.*--skip-bad"):
        read(text)
    with pytest.warns(AnymoveWarning) as caught:
        assert read(text, skip_bad=True) == [after("d4")]
    assert str(caught[-1].message).endswith("skipped 1 of 2 records")


def test_a_pieces_tag_is_content_with_its_swaps_and_warns_without_them(read):
    text = '[Pieces "knight=camel"]\n1. e4 *'
    assert read(text, rules=load_rules(pieces={"knight": "camel"})) == [after("e4")]
    with pytest.warns(AnymoveWarning, match="--piece knight=camel"):
        assert read(text) == [after("e4")]


@pytest.mark.parametrize(
    "name", ["3check", "antichess", "atomic", "crazyhouse", "horde", "kingofthehill", "racingkings"]
)
def test_the_oracles_games_of_a_variant_are_read_under_its_rules(read, name):
    rng, board = random.Random(1), chess.variant.find_variant(name)()
    while board.ply() < 60 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    text = str(chess.pgn.Game.from_board(board))
    assert read(text, rules=load_rules(name)) == [board.fen()]
    with pytest.raises(AnymoveError, match="see --variant"):
        read(text)


def test_our_own_pgn_is_read_with_the_flags_that_its_refusal_names(read):
    pieces = {"white.knight": "camel", "bishop": "betza:WAD"}
    rules = load_rules(conditions=["atomic"], pieces=pieces)
    game = next(random_games(rules, seed=1, max_plies=40))
    with pytest.raises(AnymoveError) as refusal:
        read(game.pgn())
    flags = "--condition atomic --piece white.knight=camel --piece bishop=betza:WAD"
    assert flags in str(refusal.value)
    assert read(game.pgn(), rules=rules) == [reduce(Position.play, game.moves, game.start).fen()]


@pytest.mark.parametrize(
    ("selection", "tag", "differs"),
    [
        ({"variant": "atomic"}, "Standard", "2. exd5"),
        ({"variant": "crazyhouse"}, "From Position", "2. exd5"),
        ({"variant": "antichess"}, "Chess960", "2. Nf3"),
        ({"conditions": ["rifle"]}, "Standard", "2. exd5"),
        ({"variant": "atomic", "conditions": ["forced-capture"]}, "Atomic", "2. Nf3"),
        ({"pieces": {"knight": "camel"}}, "Standard", "2. Nf3"),
    ],
)
def test_a_game_is_read_under_other_rules_only_if_they_give_the_same_men(
    records, selection, tag, differs
):
    rules, text = load_rules(**selection), f'[Variant "{tag}"]\n1. e4 d5'
    (same,) = records(text, rules=rules)
    assert same.position.fen().startswith(after("e4", "d5").split()[0])
    with pytest.raises(AnymoveError, match=f'line 1: .* "{tag}", and its moves do not give'):
        records(f"{text} {differs}", rules=rules)


def test_a_move_that_only_the_selected_rules_allow_is_refused_under_a_tag(read):
    amazons = load_rules(pieces={"queen": "amazon"})
    with pytest.raises(AnymoveError, match=r'illegal move "Qc3".* Variant tag is "Standard"'):
        read('[Variant "Standard"]\n1. Qc3', rules=amazons)
    assert read('[Variant "?"]\n1. Qc3', rules=amazons) == read("1. Qc3", rules=amazons)


@pytest.mark.parametrize("tag", ["Crazyhouse960", "Crazyhouse 960", "Crazyhouse"])
def test_a_variants_game_may_be_chess960_by_its_tag_or_by_its_rights(read, tag):
    fen = "qnbbrkrn/pppppppp/8/8/8/8/PPPPPPPP/QNBBRKRN[] w KQkq - 0 1"
    board = chess.variant.CrazyhouseBoard(fen, chess960=True)
    board.push_san("O-O")
    text = f'[Variant "{tag}"]\n[FEN "{fen}"]\n1. O-O'
    assert read(text, rules=load_rules("crazyhouse")) == [board.fen()]


def test_a_stale_right_makes_no_game_chess960(read):
    with pytest.warns(AnymoveWarning, match="dropped"):
        fens = read('[FEN "4k3/8/8/8/8/8/8/5K1R w K - 0 1"]\n*')
    assert fens == ["4k3/8/8/8/8/8/8/5K1R w - - 0 1"]


def test_nocastle_has_no_rights_and_a_wild_game_needs_its_start(read):
    assert read('[Variant "Nocastle"]\n1. e4') == [after("e4").replace("KQkq", "-")]
    with pytest.raises(AnymoveError, match="wild/5 needs a FEN tag"):
        read('[Variant "wild/5"]\n1. Nc6')
    with pytest.raises(AnymoveError, match="see --variant"):
        read('[Variant "wild/27"]\n1. e4')  # Which is atomic.


@pytest.mark.parametrize("game", [f"{TAG}1. e4 *", "1. e4", "e2-e4"])
def test_a_title_may_stand_above_the_first_game(read, game):
    assert read(f"2024 club games\n(Blitz/Rapid)\n\n{game}") == [after("e4")]
