"""Be an engine for a chess GUI, speaking UCI, USI or UCCI on standard input and output.

This is what "anymove" does with no command. The options below preset the UCI options.
"""

from collections.abc import Sequence

from anymove.board.variant import write_pieces
from anymove.cli.arguments import Parser, add_dialect_option, rules_of
from anymove.cli.output.standard import Output
from anymove.host.contracts import MOVE_GENERATOR
from anymove.host.finding.discovery import anchor
from anymove.host.selection import catalog_of
from anymove.notation.dialects import dialect_named
from anymove.uci.options import SLOT_OPTIONS, Value
from anymove.uci.session import serve

EXAMPLES = ("echo go | anymove uci --piece knight=camel", "anymove uci --dialect ucci")


def configure(parser: Parser) -> None:
    add_dialect_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments = parser.read(words)
    presets: dict[str, Value] = {}
    if words:
        rules = rules_of(arguments)  # A mistake on the command line ends the command at once.
        swaps, names = rules.swaps, catalog_of(rules).names(MOVE_GENERATOR)
        for option, slot in SLOT_OPTIONS.items():
            if swaps.get(slot) in names:  # No combo offers Betza notation.
                presets[option] = swaps.pop(slot)
        presets["Pieces"] = write_pieces(swaps)
        presets["Conditions"] = " ".join(rules.added_conditions)
        presets["UCI_Variant"] = rules.variant.name
        presets["UCI_Chess960"] = rules.chess960
    dialect = dialect_named(arguments.dialect)
    serve(output.stream, presets=presets, plugins=anchor(arguments.plugin), dialect=dialect)
