"""Each kind of clause: its example in the manual, its meaning, and its refusals."""

import re
from functools import reduce

import pytest

import anymove
from anymove import Clause, Condition, OptionError, Position, load_rules, random_games
from tests.support.outside import ROOT

NAMES = {name: getattr(anymove, name) for name in anymove.__all__}
ROWS = re.findall(r"^\| `(\w+\(.*?\))` \| (.*?) \|", (ROOT / "docs/clauses.md").read_text(), re.M)


def under(text, fen, moves="", **fields):
    rules = load_rules(conditions=[Condition("mine", clauses=[eval(text, NAMES)], **fields)])
    return reduce(Position.play, moves.split(), rules.position(fen))


def test_the_manual_has_each_kind_with_its_own_sentence():
    kinds = {k for k in NAMES.values() if isinstance(k, type) and issubclass(k, Clause)} - {Clause}
    assert {type(eval(text, NAMES)) for text, _ in ROWS} == kinds
    assert [eval(text, NAMES).sentence() for text, _ in ROWS] == [says for _, says in ROWS]


@pytest.mark.parametrize(
    ("clause", "fen", "moves", "result"),
    [
        ('Reach("r", LAST_RANK, safe=True)', "1k6/8/8/8/8/8/8/R6K w", "Ra7 Kc8 Ra8", "1-0"),
        ('Reach("n", CENTRE, count=2)', "k7/8/8/8/4N3/5N2/8/7K w", "Kh2 Kb8 Nd4", "1-0"),
        ('Reach("n", CENTRE, reply=True)', "k7/8/8/8/8/5N2/8/7K w", "Nd4 Kb8", "1-0"),
        ('Extinct("q", "win")', "k2q4/8/8/8/8/8/8/3Q3K w", "Qxd8", "0-1"),
        ('NoMove("win")', "k7/8/8/2Q5/8/8/8/7K w", "Qb6", "0-1"),
        ('NoMove("draw", mated=True)', "k7/8/1K6/8/8/8/8/7R w", "Rh8", "1/2-1/2"),
        ('Row(3, shape="exact")', "k7/8/8/8/8/8/2P1P3/3R3K w", "Rd2", "1-0"),
        ('Row(2, shape="block")', "k7/8/8/8/8/2PP4/2P5/3R3K w", "Rd2", "1-0"),
        ('Row(3, shape="line", lines="rank")', "k7/8/8/8/8/8/P4P2/3R3K w", "Rd2", "1-0"),
        ("Chain([0], [2])", "4k3/8/8/8/8/8/6R1/R1N4K w", "Rb2", "1-0"),
        ("Repetition(2, 'black')", None, "Nf3 Nf6 Ng1 Ng8", "0-1"),
        ('Extinct("q", reply="capture")', "3r3k/3q4/8/8/8/8/8/K2Q4 w", "Qxd7 Rxd7", "1/2-1/2"),
        ('Extinct("q", reply="move")', "3r3k/3q4/8/8/8/8/8/K2Q4 w", "Qxd7 Rxd7", "1/2-1/2"),
        ('Extinct("q", reply="move")', "3r3k/3q4/8/8/8/8/8/K2Q4 w", "Qxd7 Kg8", "1-0"),
        ('CastlingGoal("Kk")', "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w GBgb -", "Rh1", "0-1"),
        ("Tiebreak({'q': 9})", "k7/8/8/2Q5/8/8/8/7K w", "Qb6", "1-0"),
    ],
)
def test_how_a_clause_ends_a_game(clause, fen, moves, result):
    assert not under(clause, fen, moves.rpartition(" ")[0]).outcome()
    assert under(clause, fen, moves).outcome().result == result


@pytest.mark.parametrize(
    ("clause", "fen", "barred", "legal"),
    [
        ('Must("capture", "n")', "k7/8/8/3p4/4P3/2N5/8/7K w", "exd5", "Nxd5"),
        ('Forbid("kin", "r")', "1k6/8/8/r7/8/8/8/R1n4K w", "Rxa5", "Rxc1"),
        ('Forbid("flight", ROYAL)', "k7/8/8/8/8/8/6q1/7K w", "Kg1", "Kxg2"),
        ('Forbid("entry", "r", CENTRE)', "k7/8/8/8/8/8/8/3R3K w", "Rd4", "Rd6"),
        ('Forbid("en-passant", "p")', "k7/8/8/3pP3/8/8/8/7K w - d6", "exd6", "e6"),
        ('LastRoyal("q")', "k7/8/8/r7/8/8/8/1Q5K w", "Qa1", "Qc1"),
        ("Facing()", "k7/8/8/8/8/8/8/1K6 w", "Ka1", "Kc1"),
        ('PromotionLimit({"q": 1})', "7k/P7/8/8/8/8/8/1Q5K w", "a8=Q", "a8=R"),
        ('DropLimit("p", per_file=1)', "k7/8/8/8/8/8/4P3/7K[P] w", "P@e5", "P@d5"),
        ('DropLimit("*", per_file=1)', "k7/8/8/8/8/8/4P3/7K[N] w", "N@e5", "N@d5"),
        ("DropLimit(ROYAL, per_file=0)", "k7/8/8/8/8/8/8/7K[R] w", "R@h1", "R@d5"),
        ('Forbid("check", "r")', "1k6/8/8/8/8/8/8/R1Q4K w", "Rb1", "Qb1"),
        ('Forbid("drop-check", "r")', "1k6/8/8/8/8/8/8/7K[QR] w", "R@b1", "Q@b1"),
        ('DropPlace("apart")', "k7/8/8/8/8/8/8/7K[N] w", "N@a7", "N@b7"),
    ],
)
def test_which_moves_a_clause_bars(clause, fen, barred, legal):
    moves = under(clause, fen, pockets="[" in fen or None).legal_moves()
    assert (barred in moves, legal in moves) == (False, True)


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ('Reach("K", CENTRE)', 'Reach needs men to be small letters, such as "nb", not'),
        ('Reach("k", "e4")', "Reach needs zone to be a zone"),
        ('NoMove("lose")', "NoMove needs result to be 'win', 'loss' or 'draw'"),
        ('Row("4")', "Row needs length to be a whole number"),
        ('Extinct("z")', '"mine" does not fit chess: it needs the piece "z"'),
        ('Blast(immune="z")', 'it needs the piece "z"'),
        ('PromotionLimit({"z": 1})', 'it needs the piece "z"'),
        ('Tiebreak({"Q": 1})', "Tiebreak needs points to be"),
        ("Reach(EACH, CENTRE)", "Reach needs men to be"),
        ('Supply("*")', "Supply needs men to be"),
        ('Row(3, lines="rankfile")', "Row needs lines to be"),
        ('Forbid("check", zone=CENTRE)', 'Forbid takes a zone only with "entry"'),
        ('Reach("k", Centre(1))', "has no central square"),
    ],
)
def test_a_wrong_parameter_is_refused_by_its_name(clause, message):
    with pytest.raises(OptionError, match=message):
        under(clause, None)


@pytest.mark.parametrize("name", ["atomic", "kingofthehill", "3check", "losers", "capablanca"])
def test_a_section_with_no_keys_plays_the_games_of_its_parent(name, tmp_path):
    (tmp_path / "heir.ini").write_text(f"[heir:{name}]")
    heir, parent = load_rules("heir", plugins=[tmp_path / "heir.ini"]), load_rules(name)
    ours, theirs = (random_games(rules, count=3, seed=1) for rules in (heir, parent))
    assert [(game.moves, game.result, game.termination) for game in ours] == [
        (game.moves, game.result, game.termination) for game in theirs
    ]


def beside(variant, text, fen=None, moves=""):
    condition = Condition("mine", clauses=eval(f"[{text}]", NAMES))
    start = load_rules(variant, conditions=[condition]).position(fen)
    return reduce(Position.play, moves.split(), start)


def test_a_man_never_becomes_a_second_king():
    rules = load_rules(conditions=[Condition("rise", clauses=[anymove.Morph("rqk")])])
    position = rules.position("7k/8/8/8/8/8/1Q6/KR6 b - -").play("Kg8")
    assert position.play("Rc1").piece_at("c1").letter == "q"
    assert not position.legal_moves().only(origins=["b2"])


def test_two_clauses_of_a_kind_that_counts_count_once():
    assert " 2+3 " in beside("3check", "Checks(3)", None, "e4 f5 Qh5").fen()
    assert "[P]" in beside("crazyhouse", "Pocket()", None, "e4 d5 exd5").fen()
    assert "[P]" not in beside("chess", 'Supply("p"), Pocket()', None, "e4 d5 exd5").fen()


@pytest.mark.parametrize("variant", ["crazyhouse", "shogi", "makruk", "armageddon", "janggi"])
def test_a_move_rule_can_be_added_to_a_variant_that_has_another(variant):
    load_rules(variant, conditions=["no-move-rule"])
    game = next(iter(random_games(beside(variant, "MoveRule(2)").rules, seed=1)))
    assert game.termination == "move-rule"


def test_the_number_of_a_shogi_move_is_no_limit_of_a_count():
    assert not load_rules("shogi", conditions=["thai-counting"]).position().play("c3c4").outcome()


def test_the_last_of_spartas_kings_is_royal_for_other_clauses():
    after = beside("spartan", "Blast(), Extinct(ROYAL)", "2k5/1h5h/8/8/8/8/8/KR6 w", "Rxb7")
    assert after.outcome().result == "1-0"
    after = beside("spartan", 'Flip("beside")', "2k5/8/8/8/8/8/8/KR6 w", "Rb7")
    assert after.fen().startswith("2k5/")


def test_a_drop_may_not_mate_whatever_mate_is_called():
    clauses = 'Pocket(), DropLimit("p", mates=False), NoMove("loss", mated=True)'
    assert "P@b7" not in beside("chess", clauses, "kb6/p7/2K5/8/8/8/8/8[P] w").legal_moves()


def test_kings_that_cannot_blow_up_do_not_shield_each_other():
    fen = "7r/8/8/8/8/8/1k6/K7 b"
    assert not beside("chess", "Blast(), Extinct(ROYAL)", fen, "Rh1").checkers()
    assert "Kb2" not in beside("chess", 'Blast(immune="k")', "8/8/8/8/8/1k6/8/K7 b").legal_moves()


def test_opposite_castling_holds_in_chess960():
    fen = "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb -"
    assert " q " in beside("chess", "CastlingRights(opposite=True)", fen, "O-O").fen()
