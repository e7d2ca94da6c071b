"""Running a check from start to report."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from anymove.board.errors import OptionError
from anymove.notation.fen import parse_fen
from anymove.play.book import Book
from anymove.rules.position import Position, moves_of
from anymove.rules.rules import Rules, swaps_of, write_pieces
from anymove.testing.against_engine import EnginePeer
from anymove.testing.case import CRASH, HANG, Case, Peer, Stop, case_of
from anymove.testing.divide_client import DivideClient
from anymove.testing.faults import Faults
from anymove.testing.plan import Plan
from anymove.testing.report import Report
from anymove.testing.reporting import difference_of, notes_on
from anymove.testing.sources import stops


def run_check(
    rules: Rules,
    plan: Plan,
    advance: Callable[[int], object] = lambda amount: None,
    interrupted: Callable[[Report], object] = lambda report: None,
) -> Report:
    """After Ctrl-C, `interrupted` gets the report so far."""
    covered = Counter(castlings=0, en_passants=0, promotions=0, checks=0)
    positions = 0
    ours = f"anymove {write_pieces(swaps_of(rules))}".strip()

    def report(*notes: str) -> Report:
        found = faults.distinct()
        subject, reference = (ours, peer.name) if plan.engine is None else (peer.name, ours)
        differences = tuple(difference_of(rules, plan, fault) for fault in found)
        notes = (*notes, *notes_on(rules, peer, found))
        return Report(subject, reference, plan.seed, positions, dict(covered), differences, notes)

    with ExitStack() as cleanup:
        peer = _peer(rules, plan, cleanup)
        faults = Faults(rules, peer, tests_peer=plan.engine is not None)
        try:
            for case, position, origins in _stops(faults.reference, plan, peer):
                positions += 1
                covered.update(_coverage(position))
                findings = peer.survey(faults.rules, case, origins)
                for finding in findings:
                    faults.consider(finding)
                if any(finding.kind in (CRASH, HANG) for finding in findings):
                    return report("the check stopped at the engine's failure.")
                advance(1)
        except KeyboardInterrupt:
            interrupted(report("the check was interrupted."))
            raise
    return report()


def _peer(rules: Rules, plan: Plan, cleanup: ExitStack) -> Peer:
    if plan.engine is None:
        if (plan.perft_command, plan.depth) != (Plan.perft_command, Plan.depth):
            raise OptionError("--perft-command and --depth are for another engine; give --engine")
        from anymove.testing.against_oracle import OraclePeer

        return OraclePeer(rules)
    client = DivideClient(plan.engine, rules.variant.name, plan.perft_command, plan.timeout)
    cleanup.callback(client.close)
    client.start(Case(parse_fen(rules.variant.start)))
    if rules.chess960 and not client.plays_chess960:
        raise OptionError(f"{client.name} does not declare UCI_Chess960")
    return EnginePeer(client, plan.depth)


def _stops(rules: Rules, plan: Plan, peer: Peer) -> Iterator[Stop]:
    if plan.fen is not None or plan.moves:
        if plan.book is not None:
            raise OptionError("give a FEN or a book, not both")
        start = position = rules.position(plan.fen)
        played = []
        for text in plan.moves:
            played.append(position.parse_move(text))
            position = position.play(played[-1])
        way = iter([Stop(case_of(start, tuple(map(str, played))), position)])
    else:
        book = None if plan.book is None else Book(rules, plan.book)
        way = stops(rules, plan.count, plan.seed, book, peer.plays_chess960)
    for stop in way:
        if stop.position.chess960 and not peer.plays_chess960:
            fen = stop.position.fen()
            raise OptionError(f"{peer.name} does not declare UCI_Chess960, which {fen} needs")
        yield stop


def _coverage(position: Position) -> dict[str, int]:
    moves = moves_of(position)
    state = moves.state
    pairs = list(zip(state.ours, moves.targets, strict=True))
    return {
        "castlings": sum((targets & state.us).bit_count() for _, targets in pairs),
        "en_passants": state.captors.bit_count(),
        "promotions": sum((targets & man.promotes).bit_count() for man, targets in pairs),
        "checks": bool(position.checkers()),
    }
