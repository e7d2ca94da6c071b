"""What programs may rely on. It may grow, but nothing here may change or go."""

import dataclasses
import inspect
import operator
import re

import pytest

import anymove
import anymove.testing
from tests.support.command import run
from tests.web.serving import watching

# Each public name, with its members or its parameters. Those after a "*" are keywords only.
NAMES = {
    "AnymoveError": "",
    "AnymoveWarning": "",
    "FileError": "",
    "MoveError": "",
    "NotationError": "",
    "OptionError": "",
    "PluginError": "",
    "PositionError": "",
    "Book": "",
    "Condition": "name description needs pieces royal royal_count promotions promotion_squares "
    "castling en_passant double_steps connects home_rank_pawns move_rule pockets marks_promoted "
    "counters restrict promotes after_capture after_move tally gives_check outcome insufficient",
    "betza": "text name * description",
    "random_playout": "position plies rng",
    "Color": "BLACK WHITE forward other",
    "Game": "index start moves result termination pgn",
    "Move": "origin destination promotion",
    "MoveGenerator": "name rays targets",
    "MovePicker": "name pick",
    "Outcome": "result termination",
    "Piece": "color letter",
    "Position": "checkers chess960 claim en_passant fen fullmove_number halfmove_clock legal_moves "
    "outcome parse_move perft piece_at play rules san setup turn "
    "attackers captures checks counters is_capture is_castling is_en_passant men pass_turn ply "
    "pocket promoted royal_squares shifts uci waiting_moves",
    "PositionGenerator": "name prepare",
    "Ray": "squares quiet capture",
    "Rng": "below choice shuffle",
    "Rules": "chess960 pieces position unorthodox_slots variant "
    "added_conditions conditions generator royal_letters swaps",
    "Setup": "men turn castling en_passant halfmove_clock fullmove_number chess960",
    "Variant": "name start pieces promotions royal cannot_mate_alone colorbound",
    "divide": "position depth * jobs backend hash_mb",
    "hookimpl": "",
    "load_rules": "variant * chess960 pieces plugins conditions",
    "parse_square": "name",
    "perft": "position depth * jobs backend hash_mb",
    "random_games": "rules * count seed start jobs picker fen book generator options claim_draws "
    "max_plies backend black_picker skip_bad",
    "random_positions": "rules generator * count seed start jobs where unique backend options",
    "square_name": "square",
    "walk": "square step limit",
}
TESTING_NAMES = {
    "Difference": "fen chess960 moves missing extra pieces kind detail command explanation",
    "Report": "subject reference seed positions covered differences notes method book finished",
    "assert_agrees": "variant * chess960 pieces plugins conditions options",
    "cross_validate": "rules * count seed engine book fen moves depth perft_command timeout "
    "function pipe script time skip_bad",
}
METHODS = {
    "Book.__init__": "rules path * skip_bad",
    "Rng.__init__": "seed",
    "Rng.below": "bound",
    "Rng.choice": "sequence",
    "Rng.shuffle": "items",
    "Rules.position": "source * warn",
    "Position.fen": "* shredder",
    "Position.setup": "* shredder",
    "Position.parse_move": "text",
    "Position.perft": "depth * poll",
    "Position.piece_at": "square",
    "Position.play": "move",
    "Position.san": "move",
    "Position.uci": "move",
    "Position.attackers": "square color",
    "Position.men": "color",
    "Position.pocket": "color",
    "Position.royal_squares": "color",
    "Position.is_capture": "move",
    "Position.is_castling": "move",
    "Position.is_en_passant": "move",
    "Position.shifts": "move",
    "Rules.generator": "piece",
    "Rules.royal_letters": "color",
    "Condition.__init__": "name * " + NAMES["Condition"].removeprefix("name "),
}
# What the named tuples take beside their fields.
KEYWORDS = {
    "Move": "drop",
    "MoveGenerator": "description",
    "MovePicker": "uniform",
    "Ray": "gate hop beyond",
    "Setup": "pockets promoted counters counts_up en_passant_victim",
    "Variant": "conditions description aliases",
}
COMMON_FLAGS = "-h --help --variant --chess960 --plugin --piece --condition"
BATCH = "-n --seed --start -j --jobs -o --output --format"
POSITIONS = f"{BATCH} --where --unique --backend"
FLAGS = {
    "uci": "",
    "moves": "--fen --json",
    "perft": "--fen --divide --suite -j --jobs --backend --hash --engine --perft-command "
    "--skip-bad",
    "positions": f"{POSITIONS} --plies --book --skip-bad",
    "positions scatter": f"{POSITIONS} --material --men --turn",
    "positions chess960": f"{POSITIONS} --number --double",
    "positions tricky": f"{POSITIONS} --motif",
    "positions plausible": POSITIONS,
    "play": f"{BATCH} --picker --fen --book --from --claim-draws --max-plies --json --backend "
    "--black-picker --skip-bad",
    "check": "-n --seed --book --fen --json --engine --perft-command --depth --timeout "
    "--function --pipe --script --time --skip-bad",
    "watch": "--port --no-browser --seed --fen",
    "plugins": "--json",
    "setup": "--cutechess",
}
UCI_OPTIONS = {
    "spin": "Seed, Delay, Move Overhead, Threads, Hash",
    "combo": "Picker, Pawn, Knight, Bishop, Rook, Queen, King, UCI_Variant",
    "string": "Plugins, Pieces, Conditions, UCI_Opponent, SyzygyPath",
    "check": "UCI_Chess960, UCI_AnalyseMode, Ponder, UCI_ShowWDL",
}
GAME = "variant chess960 conditions pieces fen seed index moves"
CATALOG_KEYS = "variants pieces conditions pickers generators selected version seed warnings"
# Each route's fields, and the keys of its answer.
ROUTES = {
    "start": (f"{GAME} generator guess960", "start legend position plies warnings"),
    "move": (f"{GAME} move picker", "move position"),
    "pgn": (f"{GAME} white black picker", "pgn"),
}
POSITION_KEYS = (
    "fen turn number men promoted moves waiting castlings check checks pockets counters outcome"
)


def assert_takes(function, released):
    """A call that named or placed the released parameters still binds, and needs no other."""
    positional, _, keywords = (part.split() for part in released.partition("*"))
    parameters = inspect.signature(function).parameters
    placed = [name for name, p in parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert placed[: len(positional)] == positional
    assert set(keywords) <= set(parameters)
    added = [parameters[name] for name in parameters.keys() - {"self", *positional, *keywords}]
    assert all(p.default is not p.empty or p.kind is p.VAR_KEYWORD for p in added)


@pytest.mark.parametrize(
    ("package", "name", "released"),
    [(anymove, *entry) for entry in NAMES.items()]
    + [(anymove.testing, *entry) for entry in TESTING_NAMES.items()],
    ids=[*NAMES, *TESTING_NAMES],
)
def test_the_public_names(package, name, released):
    assert name in package.__all__
    value = getattr(package, name)
    if inspect.isfunction(value):
        assert_takes(value, released)
    elif hasattr(value, "_fields"):  # Programs unpack it, so it may not even grow.
        assert value._fields == tuple(released.split())
    else:
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        assert set(released.split()) <= {
            *dir(value),
            *getattr(value, "__dict__", ()),
            *(field.name for field in fields),
        }


@pytest.mark.parametrize("method", METHODS)
def test_the_methods(method):
    assert_takes(operator.attrgetter(method)(anymove), f"self {METHODS[method]}")


@pytest.mark.parametrize("name", KEYWORDS)
def test_the_keywords_of_the_named_tuples(name):
    kind = getattr(anymove, name)
    assert_takes(kind, f"{NAMES[name]} * {KEYWORDS[name]}")
    assert all(hasattr(kind, keyword) for keyword in KEYWORDS[name].split())


@pytest.mark.parametrize("command", FLAGS)
def test_the_commands_and_their_flags(command):
    lines = re.findall(r"^  (-.*?)(?:  |$)", run(*command.split(), "--help").stdout, re.MULTILINE)
    found = {word.rstrip(",") for word in " ".join(lines).split() if word.startswith("-")}
    assert found >= {*FLAGS[command].split(), *COMMON_FLAGS.split()}


def test_the_uci_options():
    declared = re.findall(r"option name (.*) type (\w+)", run(stdin="uci\n").stdout)
    assert set(declared) >= {
        (n, kind) for kind, names in UCI_OPTIONS.items() for n in names.split(", ")
    }


def test_the_routes():
    with watching() as client:
        assert client.ask("catalog").keys() >= set(CATALOG_KEYS.split())
        assert client.request("GET", "/api/version").json.keys() >= {"version", "error"}
        for route, (fields, keys) in ROUTES.items():
            assert client.ask(route, **dict.fromkeys(fields.split())).keys() >= set(keys.split())
        game = {"variant": "crazyhouse", "moves": ["e2e4", "d7d5", "e4d5", "d8d5"]}
        ply = client.ask("move", **game, move="P@e4")
        assert ply["position"].keys() >= set(POSITION_KEYS.split())
        assert ply["position"]["fen"].startswith(
            "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p]"
        )
        assert (ply["move"]["uci"], ply["move"]["san"]) == ("P@e4", "@e4")
        assert "1. e4 d5 2. exd5 Qxd5 *" in client.ask("pgn", **game)["pgn"]
        assert len(client.ask("start", **game)["plies"]) == 4
