"""Print the engine's full path, and how to add it to a chess GUI."""

import argparse
import os
import shlex
import shutil
import sys
import sysconfig
import warnings
from collections.abc import Sequence
from pathlib import Path

from anymove.board.errors import AnymoveWarning, FileError
from anymove.board.variant import write_pieces
from anymove.cli.arguments import Parser, rules_of
from anymove.cli.cutechess.engines_file import default_engines_file, register
from anymove.cli.output.standard import Output
from anymove.host.selection import DEFAULT_VARIANT, catalog_of
from anymove.notation.dialects import UCCI, USI
from anymove.rules.rules import Rules
from anymove.uci.plugin_paths import write_paths

EXAMPLES = ("anymove setup", "anymove setup --cutechess", "anymove setup --variant shogi")

_STEPS = """\
Cute Chess
  Close it and run "anymove setup --cutechess". Or, in Tools > Settings > Engines, press +,
  give the path above as the command, and choose the protocol uci.

XBoard, for chess and Chess960 (it needs PolyGlot)
  xboard -fd {folder} -fcp ./{name} -fUCI

XBoard, for a variant that it knows (it needs uci2wb; with PolyGlot, the game is always chess)
  xboard -variant {variant} -fd {folder} -fcp {adapter}

Any other GUI
  Add a new UCI engine with the path above. It needs no arguments and no working folder.
  Set its Delay option to a few hundred milliseconds to follow a game by eye."""

_USI_STEPS = """\
ShogiHome, ShogiGUI, Shogidokoro or another GUI for USI (not tried)
  Add a new engine with the path above. It needs no arguments and no working folder.
  Its option UCI_Variant must be {variant}. Set Delay to 500 or so to follow a game by eye."""

_SHOGI_STEPS = """

XBoard (it needs uci2wb; tried)
  xboard -variant {variant} -fd {folder} -fcp {usi_adapter}

A match of shogi in a terminal (it needs "pip install cshogi"; tried)
  python -m cshogi.cli {command} {command} --games 2 --byoyomi 1000"""

_UCCI_STEPS = """\
XQWizard or another GUI for UCCI (not tried, but cchess's UcciEngine was)
  Add a new engine with the path above. It needs no arguments and no working folder.
  Its option UCI_Variant must be {variant}. Set Delay to 500 or so to follow a game by eye.

A GUI for Pikafish, which says "uci" and counts ranks from 0 (tried with cchess's UciEngine)
  Give it this command, or else a script that runs it:
  {command} uci --dialect ucci --variant {variant}"""

_XIANGQI_STEPS = """

XBoard (it needs uci2wb; tried)
  xboard -variant {variant} -fd {folder} -fcp {ucci_adapter}"""

_DIALECT_STEPS = {USI.name: _USI_STEPS, UCCI.name: _UCCI_STEPS}
# These clients cannot play the two games' kin.
_GAME_STEPS = {USI.game: _SHOGI_STEPS, UCCI.game: _XIANGQI_STEPS}


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--cutechess",
        nargs="?",
        const="",
        metavar="FILE",
        help="add the engine to Cute Chess's engines.json, or update it there",
    )


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments = parser.read(words)
    rules = rules_of(arguments)
    path = _executable()
    _warn_of_unused_flags(arguments)
    if arguments.cutechess is None:
        output.line(f"The engine is\n\n  {path}\n")
        output.line(_steps(path, rules.variant.name, rules.variant.dialects))
        return
    file = Path(os.path.expanduser(arguments.cutechess or default_engines_file()))
    existed = register(file, path, _options_given(arguments, rules))
    output.line(f"{'Updated' if existed else 'Added'} anymove in {file}\nThe engine is {path}")
    output.line("If Cute Chess is open, close it and run this again: it may overwrite that file.")


def _steps(path: str, variant: str, dialects: Sequence[str]) -> str:
    variant = "NAME" if variant == DEFAULT_VARIANT else variant
    folder, name = os.path.split(path)  # Neither adapter takes a path with a space.
    # uci2wb cannot read a list of variants as long as ours.
    engine = f'"./{name} uci --variant {variant}"'
    words = {
        "variant": variant,
        "command": path,
        "folder": folder,
        "name": name,
        "adapter": f"uci2wb -var {variant} {engine}",
        "usi_adapter": f"uci2wb -s {engine}",
        "ucci_adapter": f"uci2wb -x {engine}",
    }
    steps = _DIALECT_STEPS[dialects[0]] + _GAME_STEPS.get(variant, "") if dialects else _STEPS
    return steps.format(**{key: shlex.quote(word) for key, word in words.items()})


def _warn_of_unused_flags(arguments: argparse.Namespace) -> None:
    if arguments.variant != DEFAULT_VARIANT and arguments.cutechess is not None:
        _warn("--variant is ignored: choose the variant in the GUI when you start a game")
    if arguments.chess960:
        _warn('--chess960 is ignored: choose Chess960 ("fischerandom") when you start a game')
    for flag in "plugin", "piece", "condition":
        if getattr(arguments, flag) and arguments.cutechess is None:
            _warn(f"--{flag} is ignored without --cutechess: set the option {flag.title()}s")


def _options_given(arguments: argparse.Namespace, rules: Rules) -> dict[str, str]:
    given = {}
    if plugins := catalog_of(rules).named:
        given["Plugins"] = write_paths(map(str, plugins))
    if arguments.piece:
        given["Pieces"] = write_pieces(rules.swaps)
    if arguments.condition:
        given["Conditions"] = " ".join(rules.added_conditions)
    return given


def _warn(message: str) -> None:
    warnings.warn(message, AnymoveWarning, stacklevel=2)


def _executable() -> str:
    """The launcher that was run, or else the one installed beside this Python."""
    folders = [
        os.path.dirname(os.path.abspath(sys.argv[0])),
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")),
    ]
    paths = [os.path.join(each, name) for each in folders for name in ("anymove.exe", "anymove")]
    for path in *paths, "anymove":
        if found := shutil.which(path):
            return os.path.abspath(found)
    raise FileError("cannot find the anymove executable; install the package with pip")
