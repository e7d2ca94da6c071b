"""What programs may rely on. It may grow, but nothing here may change or go."""

import dataclasses
import inspect
import re

import pytest

import anymove
import anymove.testing
from anymove.cli.commands import COMMANDS
from tests.support.command import run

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
    "Color": "BLACK WHITE forward other",
    "Game": "index start moves result termination pgn",
    "Move": "origin destination promotion",
    "MoveGenerator": "name rays targets",
    "MovePicker": "name pick",
    "Outcome": "result termination",
    "Piece": "color letter",
    "Position": "checkers chess960 claim en_passant fen fullmove_number halfmove_clock legal_moves "
    "outcome parse_move perft piece_at play rules san setup turn",
    "PositionGenerator": "name prepare",
    "Ray": "squares quiet capture",
    "Rng": "below choice shuffle",
    "Rules": "chess960 pieces position unorthodox_slots variant",
    "Setup": "men turn castling en_passant halfmove_clock fullmove_number chess960",
    "Variant": "name start pieces promotions royal cannot_mate_alone colorbound",
    "divide": "position depth * jobs backend",
    "hookimpl": "",
    "load_rules": "variant * chess960 pieces plugins",
    "parse_square": "name",
    "perft": "position depth * jobs backend",
    "random_games": "rules * count seed start jobs picker fen book generator options claim_draws "
    "max_plies backend",
    "random_positions": "rules generator * count seed start jobs where unique options",
    "square_name": "square",
    "walk": "square step limit",
}
TESTING_NAMES = {
    "Difference": "fen chess960 moves missing extra pieces kind detail command",
    "Report": "subject reference seed positions covered differences notes",
    "assert_agrees": "variant * chess960 pieces plugins options",
    "cross_validate": "rules * count seed engine book fen moves depth perft_command timeout",
}
BATCH = "-n --seed --start -j --jobs -o --output --format"
POSITIONS = f"{BATCH} --where --unique"
FLAGS = {
    "uci": "",
    "moves": "--fen --json",
    "perft": "--fen --divide --suite -j --jobs --backend",
    "positions": f"{POSITIONS} --plies --book",
    "positions scatter": f"{POSITIONS} --material --men --turn",
    "positions chess960": f"{POSITIONS} --number --double",
    "positions tricky": f"{POSITIONS} --motif",
    "positions plausible": POSITIONS,
    "play": f"{BATCH} --picker --fen --book --from --claim-draws --max-plies --json --backend",
    "check": "-n --seed --book --fen --json --engine --perft-command --depth --timeout",
    "watch": "--port --no-browser --seed",
    "plugins": "--json",
    "setup": "--cutechess",
}
UCI_OPTIONS = {
    "spin": "Seed, Delay, Move Overhead, Threads, Hash",
    "combo": "Picker, Pawn, Knight, Bishop, Rook, Queen, King, UCI_Variant",
    "string": "Plugins, Pieces, UCI_Opponent, SyzygyPath",
    "check": "UCI_Chess960, UCI_AnalyseMode, Ponder, UCI_ShowWDL",
}
GAME = "variant chess960 pieces fen seed index"
ROUTES = {
    "GET /api/catalog": "",
    "POST /api/start": f"{GAME} generator",
    "POST /api/move": f"{GAME} moves move picker",
    "POST /api/pgn": f"{GAME} moves white black",
}


def members(value):
    if inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        names = [p.name for p in parameters]
        positional = sum(p.kind is p.POSITIONAL_OR_KEYWORD for p in parameters)
        return (
            names if positional == len(names) else [*names[:positional], "*", *names[positional:]]
        )
    if not inspect.isclass(value):
        return []
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    names = getattr(value, "_fields", None) or [*fields, *sorted(vars(value))]
    return [name for name in names if not name.startswith("_")]


@pytest.mark.parametrize(("package", "names"), [(anymove, NAMES), (anymove.testing, TESTING_NAMES)])
def test_the_public_names(package, names):
    assert {name: " ".join(members(getattr(package, name))) for name in package.__all__} == names


def test_the_commands_and_their_flags():
    assert {command.split()[0] for command in FLAGS} == set(COMMANDS)
    for command, flags in FLAGS.items():
        lines = re.findall(
            r"^  (-.*?)(?:  |$)", run(*command.split(), "--help").stdout, re.MULTILINE
        )
        found = {word.rstrip(",") for word in " ".join(lines).split() if word.startswith("-")}
        assert found == {
            *flags.split(),
            "-h",
            "--help",
            "--variant",
            "--chess960",
            "--plugin",
            "--piece",
        }


def test_the_uci_options():
    declared = re.findall(r"option name (.*) type (\w+)", run(stdin="uci\n").stdout)
    assert set(declared) == {
        (n, kind) for kind, names in UCI_OPTIONS.items() for n in names.split(", ")
    }


def test_the_routes(rules):
    from anymove.web.api import Api

    routes = Api(rules, None).routes
    found = {f"{route.method} {path}": set(route.fields) for path, route in routes.items()}
    assert found == {route: set(fields.split()) for route, fields in ROUTES.items()}
