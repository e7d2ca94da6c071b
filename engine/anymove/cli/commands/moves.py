"""Play some moves, then show the board and the legal moves."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence

from anymove.cli.arguments import Parser, add_dialect_option, rules_of
from anymove.cli.output.standard import Output
from anymove.notation.dialects import UCI, USI, Dialect, dialect_named
from anymove.notation.eastern.wxf import DOTTED_WXF
from anymove.notation.pictures.diagram import diagram
from anymove.rules.position import Position
from anymove.rules.readings import read_moves

EXAMPLES = (
    "anymove moves e4 e5 Nf3",
    'anymove moves --fen "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1" --json',
)

_COLUMNS, _WIDTH = 5, 100
_MOVE_NUMBER = re.compile(rf"^(?!{DOTTED_WXF}$)[0-9]+\.+")


def configure(parser: Parser) -> None:
    parser.add_argument("moves", nargs="*", metavar="MOVE", help="a move in UCI, SAN or a dialect")
    parser.add_argument("--fen", help="the position to start from")
    parser.add_argument("--json", action="store_true", help="print JSON for programs")
    add_dialect_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments = parser.read(words)
    rules = rules_of(arguments)
    bare = (_MOVE_NUMBER.sub("", word) for word in " ".join(arguments.moves).split())
    moves = [move for move in bare if move not in ("", "e.p.")]
    start, dialect = rules.position(arguments.fen), dialect_named(rules.dialect)
    position = read_moves(start, moves, rules.dialect or UCI.name).end()
    if arguments.json:
        output.line(json.dumps(_facts(position, dialect)))
    else:
        glyphs = output.stream.isatty() and output.has_glyphs
        output.line(_description(position, dialect, glyphs))


def _spelt(position: Position, dialect: Dialect) -> dict[str, str]:
    """Each legal move and its SAN, which has a dialect's squares only if it can be read so."""
    board, spelt = position.board, {}
    for move in position.legal_moves():
        san = position.san(move)
        theirs = dialect.write_move(board, san)
        is_readable = dialect.read_move(board, theirs) == san
        spelt[dialect.write_move(board, move)] = theirs if is_readable else san
    return spelt


def _facts(position: Position, dialect: Dialect) -> dict[str, object]:
    outcome = position.outcome()
    return {
        "fen": dialect.write_fen(position.setup()),
        "moves": _spelt(position, dialect),
        "check": bool(position.checkers()),
        "outcome": outcome._asdict() if outcome else None,
        "claim": position.claim(),
    }


def _description(position: Position, dialect: Dialect, glyphs: bool) -> str:
    board = diagram(
        position.men(), position.board, position.walls(), glyphs=glyphs, dialect=dialect
    )
    lines = [board, "", dialect.write_fen(position.setup())]
    if outcome := position.outcome():
        lines.append(f"The game is over: {outcome.result} by {outcome.termination}.")
    else:
        side = dialect.sides[position.turn]
        lines.append(f"{side} to move{', in check' if position.checkers() else ''}.")
    if claim := position.claim():
        lines.append(f"A draw may be claimed: {claim}.")
    moves = position.legal_moves()
    if moves:
        lines.append(f"{len(moves)} legal move{'' if len(moves) == 1 else 's'}:")
        spelt = _spelt(position, dialect)
        # A board that is labelled for USI does not show the squares of SAN.
        lines += _listing(dict.fromkeys(spelt, "") if dialect is USI else spelt)
    return "\n".join(lines)


def _listing(spelt: dict[str, str]) -> Iterator[str]:
    """Moves that differ only in their last leg share an entry, since there may be thousands."""
    by_head: dict[str, list[str]] = {}
    for uci in spelt:
        by_head.setdefault(uci.rpartition(",")[0] or uci, []).append(uci)
    left, right = max(5, *map(len, spelt)), max(8, *map(len, spelt.values()))
    cells, shared = [], []
    for first, *others in by_head.values():
        cell = f"{first:<{left}} {spelt[first]:<{right}} "
        if others:
            ends = " ".join(spelt[each].rpartition(",")[2] for each in others)
            shared.append((f"  {cell}or ", ends))
        else:
            cells.append(cell)
    columns = max(min(_COLUMNS, _WIDTH // (left + right + 2)), 1)
    for at in range(0, len(cells), columns):
        yield "  " + "".join(cells[at : at + columns]).rstrip()
    for head, ends in shared:
        yield textwrap.fill(ends, _WIDTH, initial_indent=head, subsequent_indent=" " * len(head))
