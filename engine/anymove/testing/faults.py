"""From a stream of findings to a short list of distinct faults."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from anymove.board.square import parse_square
from anymove.board.variant import slots_of
from anymove.host.selection import catalog_of, select_rules
from anymove.rules.rules import Rules
from anymove.testing.case import HANG, MOVES, Case, Finding, Peer
from anymove.testing.diagnosis import ATTACKED_CASTLING, Cause, diagnose, diagnose_shrunk
from anymove.testing.shrink import shrink

# Findings that look alike before shrinking may differ after it, so each look gets a few tries.
_TRIES_FOR_A_LOOK = 3
# A wrong move of the guilty piece itself is the clearest example, and worth a short wait.
_WAIT_FOR_DIRECT = 30


class Fault(NamedTuple):
    """`swaps` holds the swapped slots that it was traced to."""

    finding: Finding
    pieces: tuple[str, ...]
    swaps: tuple[str, ...] = ()
    rule: str | None = None
    direct: bool = True
    overlooked: tuple[str, ...] = ()

    def identity(self) -> object:
        # All three come of one test for attacks.
        return ATTACKED_CASTLING if self.rule in ATTACKED_CASTLING else self.rule or self.pieces

    def rank(self) -> tuple[bool, bool, int]:
        """Lower is a better example."""
        setup, moves = self.finding.case
        return self.finding.kind != MOVES, not self.direct, len(setup.men) + len(moves)


class Faults:
    """`rules` are the ones to go on with: a generator that is found to move wrongly is taken out,
    so that it neither repeats its fault nor hides another."""

    def __init__(self, rules: Rules, peer: Peer, tests_peer: bool) -> None:
        self.rules = rules
        self._names = rules.pieces
        self._swaps = rules.swaps
        self._peer = peer
        self._tests_peer = tests_peer
        self._looks: Counter[object] = Counter()
        self._traced: Counter[tuple[str, ...]] = Counter()
        self._faults: dict[object, Fault] = {}

        @cache
        def with_only(*slots: str) -> Rules:
            pieces = {slot: self._names[slot] for slot in slots}
            name, chess960 = rules.variant.name, rules.chess960
            return select_rules(catalog_of(rules), name, chess960=chess960, pieces=pieces)

        self._with_only: Callable[..., Rules] = with_only
        # What says which positions are valid: never the side under test.
        self.reference = rules if tests_peer or not self._swaps else with_only()

    def distinct(self) -> list[Fault]:
        faults = sorted(self._faults.values(), key=Fault.rank)
        guilty = {
            name for f in faults if f.finding.kind == MOVES and not f.rule for name in f.pieces
        }
        groups: dict[object, list[Fault]] = {}
        for fault in faults:
            # What follows from a piece's wrong moves is not another fault.
            if guilty.isdisjoint(fault.overlooked if fault.finding.kind == MOVES else fault.pieces):
                groups.setdefault(fault.identity(), []).append(fault)
        return [_best_of(group) for group in groups.values()]

    def consider(self, finding: Finding) -> None:
        if self._swaps and self._trace_to_swap(finding):
            return
        for look, move in self._symptoms(finding):
            self._looks[look] += 1
            if self._looks[look] <= _TRIES_FOR_A_LOOK:
                self._keep(self._explain(self._shrink(self.rules, finding, move), move))

    def _trace_to_swap(self, finding: Finding) -> bool:
        """Put each swap alone among standard pieces: the guilty one still shows a difference."""
        on_board = {piece.letter for piece in finding.case.setup.men.values()}
        letters = slots_of(self.rules.variant)
        look = finding.kind, frozenset(s for s in self._swaps if letters[s] in on_board)
        if finding.kind != MOVES and self._looks[look] >= _TRIES_FOR_A_LOOK:
            return True
        self._looks[look] += 1
        if finding.kind == HANG or self._peer.examine(self._with_only(), finding.case):
            return False
        for slots in [*((slot,) for slot in self._swaps), tuple(self._swaps)]:
            rules = self._with_only(*slots)
            alone = self._peer.examine(rules, finding.case)
            if alone and alone.kind == finding.kind:
                pieces = tuple(self._names[slot] for slot in slots)
                small = self._shrink(rules, alone, None)
                direct = _moves_one_of(self.reference, small, [letters[slot] for slot in slots])
                self._keep(Fault(small, pieces, slots, direct=direct))
                self._traced[slots] += 1
                if finding.kind == MOVES and (direct or self._traced[slots] >= _WAIT_FOR_DIRECT):
                    self._swaps = {s: name for s, name in self._swaps.items() if s not in slots}
                    self.rules = self._with_only(*self._swaps)
                break
        return True

    def _symptoms(self, finding: Finding) -> Iterator[tuple[object, str | None]]:
        line = finding.case.positions(self.reference)
        if finding.kind != MOVES or not line:
            yield finding.kind, None
            return
        looks: dict[object, str] = {}
        for move in finding.missing + finding.extra:
            is_missing = move in finding.missing
            looks[is_missing, diagnose(line[-1], move, is_missing)] = move
        yield from looks.items()

    def _shrink(self, rules: Rules, finding: Finding, move: str | None) -> Finding:
        def shows(case: Case) -> Finding | None:
            found = self._peer.examine(rules, case)
            if not found or found.kind != finding.kind:
                return None
            same = found.missing if move in finding.missing else found.extra
            return found if move is None or move in same else None

        # Each try at a hang would cost the whole time limit.
        return finding if finding.kind == HANG else shrink(self.reference, finding, shows)

    def _explain(self, finding: Finding, move: str | None) -> Fault:
        line = finding.case.positions(self.reference)
        if self._tests_peer and move and line:
            cause = diagnose_shrunk(line, finding.case.moves, move, move in finding.missing)
        elif self._tests_peer:
            cause = Cause(finding.kind, ())
        else:
            # Our own pieces cannot judge themselves, but shrinking has left only the suspects.
            letters = {piece.letter for piece in finding.case.setup.men.values()}
            cause = Cause(None, tuple(sorted(letters - {self.rules.variant.royal} or letters)))
        names = {letter: self._names[slot] for slot, letter in slots_of(self.rules.variant).items()}
        pieces = tuple(names[letter] for letter in cause.letters)
        overlooked = tuple(names[letter] for letter in cause.overlooked)
        return Fault(finding, pieces, (), cause.rule, cause.direct, overlooked)

    def _keep(self, fault: Fault) -> None:
        key = fault.identity(), fault.overlooked
        if key not in self._faults or fault.rank() < self._faults[key].rank():
            self._faults[key] = fault


def _moves_one_of(rules: Rules, finding: Finding, letters: list[str]) -> bool:
    line = finding.case.positions(rules)
    origins = {parse_square(move[:2]) for move in finding.missing + finding.extra}
    pieces = (line[-1].piece_at(origin) for origin in origins if line)
    return any(piece and piece.letter in letters for piece in pieces)


def _best_of(group: list[Fault]) -> Fault:
    """If castling always overlooks the same attacker, that piece shares the blame."""
    best = group[0]
    if best.rule in ATTACKED_CASTLING and len(group) == 1:
        return best._replace(pieces=tuple(dict.fromkeys(best.pieces + best.overlooked)))
    return best
