"""Play some moves, then show the board and the legal moves."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence

from anymove.cli.arguments import Parser, rules_of
from anymove.cli.output.standard import Output
from anymove.cli.status import DONE
from anymove.notation.diagram import carries_glyphs, diagram
from anymove.rules.position import Position

EXAMPLES = (
    "anymove moves e4 e5 Nf3",
    'anymove moves --fen "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1" --json',
)

_COLUMNS, _WIDTH = 5, 100
_MOVE_NUMBER = re.compile(r"^[0-9]+\.+")


def configure(parser: Parser) -> None:
    parser.add_argument("moves", nargs="*", metavar="MOVE", help="a move in UCI or SAN")
    parser.add_argument("--fen", help="the position to start from")
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    position = rules_of(arguments).position(arguments.fen)
    for word in " ".join(arguments.moves).split():
        if (move := _MOVE_NUMBER.sub("", word)) and move != "e.p.":
            position = position.play(move)
    if arguments.json:
        output.line(json.dumps(_facts(position)))
    else:
        glyphs = output.stream.isatty() and carries_glyphs(output.encoding)
        output.line(_description(position, glyphs))
    return DONE


def _facts(position: Position) -> dict[str, object]:
    outcome = position.outcome()
    return {
        "fen": position.fen(),
        "moves": {str(move): position.san(move) for move in position.legal_moves()},
        "check": bool(position.checkers()),
        "outcome": outcome._asdict() if outcome else None,
        "claim": position.claim(),
    }


def _description(position: Position, glyphs: bool) -> str:
    board = diagram(position.men(), position.board, position.walls(), glyphs=glyphs)
    lines = [board, "", position.fen()]
    if outcome := position.outcome():
        lines.append(f"The game is over: {outcome.result} by {outcome.termination}.")
    else:
        lines.append(f"{position.turn} to move{', in check' if position.checkers() else ''}.")
    if claim := position.claim():
        lines.append(f"A draw may be claimed: {claim}.")
    moves = position.legal_moves()
    if moves:
        lines.append(f"{len(moves)} legal move{'' if len(moves) == 1 else 's'}:")
        lines += _listing({str(move): position.san(move) for move in moves})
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
