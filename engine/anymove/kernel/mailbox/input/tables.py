"""One set of rules as the kernel's record of them, and a state as its node."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from anymove.board.piece import COLORS, EVERY
from anymove.board.shape.bitboard import BIT, DARK_SQUARES, FILES, FULL, bitboard_of, squares_of
from anymove.board.shape.lines import STRAIGHT, lines_of
from anymove.board.shape.square import FILE_OF, RANK_OF
from anymove.conditions.clauses.effects.pocket import Pocket
from anymove.conditions.clauses.goals.no_move import RUNS
from anymove.conditions.clauses.moves.passing import PASSES
from anymove.kernel.jit import Record, signed
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import CAPTURE, FACING, MARK, OPTIONAL, PROMOTES, QUIET, WAY_BACK
from anymove.kernel.mailbox.input.rows import Rows
from anymove.kernel.mailbox.records import RULES
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.moves.castling import castler
from anymove.rules.state.state import State

# For each square on the way out from a target: the pieces that attack from it, and the ways on.
_Tree = dict[int, list[Any]]


class Tables(Rows):
    def __init__(self, army: Army) -> None:
        super().__init__(army)
        self.array = np.zeros(1, RULES)
        self._rules: Record = self.array[0]
        self.squares = sorted(army.board.numbers)
        self._dense = {square: number for number, square in enumerate(self.squares)}
        self._plans: object = None
        self._fill_board()
        self._fill_men()
        self._fill_rows()
        self._fill_attacks(self._fill_steps())

    def _set(self, name: str, values: Any) -> None:
        self._rules[name][: len(values)] = values

    def _words(self, bitboard: int) -> list[int]:
        dense = bitboard_of(self._dense[at] for at in squares_of(bitboard & self.army.full))
        return [signed(dense >> 64 * word & FULL) for word in range(4)]

    def _those(self, test: Any) -> int:
        """The set of pieces whose men pass a test on some square."""
        return sum(
            1 << n for piece, n in self.pieces.items() if any(map(test, self.army.men[piece]))
        )

    def _fill_board(self) -> None:
        rules, dense, squares = self._rules, self._dense, self.squares
        rules["size"], rules["words"] = len(squares), (len(squares) + 63) // 64
        rules["dark"] = self._words(DARK_SQUARES)
        rules["file_squares"] = [*map(self._words, FILES)]
        self._set("files", [FILE_OF[at] for at in squares])
        self._set(
            "by_rank", [dense[at] for at in sorted(squares, key=lambda s: (RANK_OF[s], FILE_OF[s]))]
        )
        walks = ([self.army.board.walk(at, *way, 1) for way in codes.DIRECTIONS] for at in squares)
        self._set("near", [[dense[way[0]] if way else -1 for way in each] for each in walks])

    def _fill_men(self) -> None:
        army, rules, roles, those = self.army, self._rules, self.army.roles, self._those
        pocket = next((c for c in army.rules.clauses if isinstance(c, Pocket)), None)
        last, castlings, start = roles.last_royals, army.castlings, army.rules.position().setup()
        started = {*map(str, start.men.values()), *(start.pockets or "")}
        kings, royals = those(lambda man: man.is_king), those(lambda man: man.is_royal)
        has_several = bool(last.kinds) or royals != kings
        castlers, pawns = self.among(castlings.king), those(lambda man: man.is_pawn)
        fields = {
            "has_several": has_several,
            "tries_all": has_several or bool(those(lambda man: man.is_king and man.promotions)),
            "is_bikjang": self.sets["facing"] >> 1,
            "checking": -1 if self.sets["facing"] & 1 else ~FACING,
            "is_together": last.together,
            "most_royals": last.most,
            "kinds_of_royals": len(last.kinds),
            "move_rule": roles.move_rule,
            "repetition": roles.repetition,
            "has_royal": army.variant.royal is not None,
            "slot_count": max(map(len, army.tallies.pocketed)),
            "kings": kings,
            "royals": royals,
            "pawns": pawns,
            "captors": pawns & ~self.sets["non_captors"],
            "castlers": castlers,
            "rooks": self.among(castlings.rooks),
            "anchors": kings | (0 if roles.pockets else castlers),
            "overlapping": those(_overlaps),
            "leavers": those(lambda man: man.promotions and roles.promoting[man.piece].leaving),
            "weak": self.weak_men(),
            "started": those(lambda man: str(man.piece) in started),
            **{name: self.sets[name] for name in ("shy", "passers", "no_mate")},
        }
        for name, value in fields.items():
            rules[name] = signed(value) if value > 0 else value
        rules["sides"] = [signed(self.among(EVERY, [color])) for color in COLORS]
        self._set("last_royals", [signed(self.among(kind)) for kind in last.kinds])
        for color, pieces in enumerate(army.tallies.pocketed):
            rules["slots"][color, : len(pieces)] = [self.pieces[piece] for piece in pieces]
        for piece, number in self.pieces.items():
            man = army.men[piece][self.squares[0]]
            rules["drop_zones"][number] = self._words(roles.drops.get(piece, 0))
            rules["stands"][number] = self._words(roles.stands.get(piece, -1))
            rules["stores"][number] = self.pieces.get(piece._replace(letter=piece.letter[-1]), 0)
            if self.sets["no_mate"] >> number & 1:
                aims = [self._words(army.aim(piece, at)) for at in self.squares]
                rules["aims"][number, : len(aims)] = aims
            for mark in 0, MARK:
                cell = number | mark
                rules["bits"][cell] = signed(1 << number | man.is_king)
                gained = pocket and pocket.gained(army, piece, bool(mark), piece.color.other)
                rules["gains"][cell] = self.pieces[gained] if gained else 0
                rules["promotions"][cell], rules["becomes"][cell, 0] = len(man.promotions), cell
                for choice, letter in enumerate(man.promotions, 1):
                    is_marked = roles.marks_promoted and man.is_pawn and letter != "+"
                    made = self.pieces[man.becomes[letter][0].piece]
                    rules["becomes"][cell, choice] = made | (MARK if is_marked else mark)
                    rules["turns_over"][cell, choice] = "+-".find(letter) + 1

    def _fill_rows(self) -> None:
        rules, kinds = self._rules, [row.kind for row in self.rows]
        rules["rows"] = len(kinds)
        for name, first in zip(("goal", "verdict", "other"), codes.FIRSTS, strict=True):
            rules[f"first_{name}"] = sum(kind < first for kind in kinds)
        for name, kind in ("blast", codes.BLAST), ("flip", codes.FLIP), ("limit", codes.LIMIT):
            rules[name] = kinds.index(kind) if kind in kinds else -1
        rules["has_effects"] = codes.BLAST in kinds or codes.FLIP in kinds
        for at, row in enumerate(self.rows):
            numbers = row.numbers
            if row.kind == codes.TIEBREAK:
                numbers = [name in row.ending.split() for name in self.endings]
            rules["kinds"][at], rules["endings"][at] = row.kind, self.endings.index(row.ending)
            rules["men"][at], rules["zones"][at] = (
                signed(row.men & FULL),
                [*map(self._words, row.zones)],
            )
            rules["numbers"][at, : len(numbers)] = [signed(number & FULL) for number in numbers]
            rules["worths"][at, : len(row.worths)] = row.worths

    def _fill_steps(self) -> dict[tuple[int, int], list[int]]:
        """It gives the hops that could capture on each square, by colour."""
        steps, dense = [0], self._dense
        hops: dict[tuple[int, int], list[int]] = defaultdict(list)
        starts = np.zeros(self._rules["first_step"].shape, np.int32)
        for man in self.army.everyone:
            piece, origin, first = self.pieces[man.piece], dense[man.square], len(steps)
            for track in (each for each in man.tracks if not each.hop):
                ray = [*self._steps(man, track)]
                steps += [step | len(ray) - n << 16 for n, step in enumerate(ray)]
            middle = len(steps)
            for track in (each for each in man.tracks if each.hop):
                for square in track.squares[1:] if track.capture else ():
                    hops[piece & 1, dense[square]].append(origin | piece << 8 | len(steps) << 16)
                head = track.gate.bit_count() | len(track.squares) << 8 | track.hop << 16
                steps += [head, *self._steps(man, track)]
            starts[piece, origin] = first, middle, len(steps), 0
            for square, skipped in man.skips.items():
                if square in dense and skipped in dense:
                    self._rules["skips"][piece & 1, origin, dense[square]] = dense[skipped] + 1
        self._set("steps", steps)
        self._rules["first_step"] = starts
        return hops

    def _steps(self, man: Man, track: Any) -> Iterator[int]:
        """The gates come first, as steps on which no move ends."""
        yield from (self._dense[at] for at in squares_of(track.gate))
        for square in track.squares:
            bit, flags = BIT[square], WAY_BACK * track.quiet
            if bit & track.stops:
                flags |= QUIET * track.quiet | (
                    CAPTURE if track.capture and not bit & track.gate else 0
                )
            if bit & man.promotes:
                flags |= PROMOTES | (OPTIONAL if bit & man.optional else 0)
            yield self._dense[square] | flags

    def _ways(self) -> dict[tuple[int, int, tuple[int, ...], int, int], int]:
        """The set of pieces for each colour, origin, ray, gate and stops."""
        ways: dict[Any, int] = defaultdict(int)
        for man in self.army.everyone:
            for track in (each for each in man.attacks.tracks if not each.hop):
                way = man.piece.color, man.square, track.squares, track.gate, track.stops
                ways[way] |= 1 << self.pieces[man.piece]
        for origin, lines in (
            lines_of(self.army.board, STRAIGHT).items() if self.sets["facing"] else ()
        ):
            for color in COLORS:
                for line in lines:
                    ways[color, origin, tuple(bit.bit_length() - 1 for bit in line), 0, -1] |= (
                        FACING
                    )
        return ways

    def _fill_attacks(self, hops: dict[tuple[int, int], list[int]]) -> None:
        trees: dict[tuple[int, int], _Tree] = defaultdict(dict)
        for (color, origin, squares, gate, stops), pieces in self._ways().items():
            way = [*squares_of(gate)]
            for target in squares:
                if BIT[target] & stops and origin not in way:
                    tree = trees[color, target]
                    for square in way:
                        tree = tree.setdefault(square, [0, {}])[1]
                    tree.setdefault(origin, [0, {}])[0] |= pieces
                way = way if target in way else [target, *way]
        lines, parents, attackers, hop_list = (list[int]() for _ in range(4))

        def lay_out(tree: _Tree, parent: int) -> None:
            for square, (pieces, branches) in tree.items():
                at = len(lines)
                lines.append(0)
                parents.append(parent)
                attackers.append(signed(pieces))
                lay_out(branches, at)
                lines[at] = self._dense[square] | len(lines) - at << 8

        for color in COLORS:
            for number, square in enumerate([*self.squares, -1]):
                self._rules["first_line"][color, number] = len(lines)
                self._rules["first_hop"][color, number] = len(hop_list)
                lay_out(trees[color, square], -1)
                hop_list += hops[color, number]
        for name, values in (
            ("lines", lines),
            ("parents", parents),
            ("attackers", attackers),
            ("hops", hop_list),
        ):
            self._set(name, values)

    def load(self, node: Record, state: State) -> None:
        """Put a state into a node. The squares of castling are the state's from then on."""
        tallies, dense, placement = self.army.tallies, self._dense, state.placement
        cells, held, marks = [0] * 256, [0] * 64, tallies.promoted(placement)
        for man in state.ours + state.theirs:
            cells[dense[man.square]] = self.pieces[man.piece] | (MARK if man.bit & marks else 0)
        for piece in tallies.held[0] + tallies.held[1]:
            held[self.pieces[piece]] = tallies.read(placement, piece)
        node["cells"], node["held"], node["turn"] = cells, held, state.turn
        right = state.en_passant
        node["skipped"] = dense[right.square] if right else -1
        node["victim"] = dense[right.victim.bit_length() - 1] if right else 0
        node["clock"] = state.halfmove_clock

        def read(tally: Any) -> int:
            return tallies.read(placement, tally) if tally in tallies.shifts else 0

        node["passes"], node["count"], node["limit"] = map(read, (PASSES, "count", "limit"))
        node["checks"] = [read((color, "checks to give")) for color in COLORS]
        node["runs"] = [min(read(name), 1) for name in RUNS]
        node["rights"] = self._load_rights(state) if self.army.roles.castling else 0

    def _load_rights(self, state: State) -> int:
        castlings, rules, dense, rights = self.army.castlings, self._rules, self._dense, 0
        pairs = [*castlings.usual.values()]
        for rook in squares_of(state.castling):
            color = int(bool(BIT[rook] & (state.us if state.turn else state.them)))
            king = castler(state, color)
            assert king
            pairs[right := 2 * color + (rook < king.square)] = king.square, rook
            rights |= 1 << right
        if pairs != self._plans:
            self._plans, rules["keeps"] = pairs, 15
            for right, (king_square, rook) in enumerate(pairs):
                rules["plans"][right] = dense.get(king_square, 0), dense.get(rook, 0), 0, 0, 0
                rules["keeps"][[dense[at] for at in (king_square, rook) if at in dense]] &= (
                    15 ^ 1 << right
                )
                for plan in castlings[king_square, BIT[rook]] if rook in dense else ():
                    rules["plans"][right, 2:] = dense[plan.king_to], dense[plan.rook_to], 1
                    way = bitboard_of(stage.king for stage in plan.stages[:-1])
                    rules["clear"][right], rules["route"][right] = map(
                        self._words, (plan.clear, way)
                    )
        return rights

    def state_of(self, node: Record) -> State:
        """A node's men and pockets alone, for a look at its material."""
        army, pieces = self.army, [*self.pieces]
        cells = [*zip(self.squares, node["cells"].tolist(), strict=False)]
        men = [army.men[pieces[(cell & ~MARK) - 2]][at] for at, cell in cells if cell]
        tallies = bitboard_of(at for at, cell in cells if cell & MARK) << army.tallies.first
        for piece in army.tallies.held[0] + army.tallies.held[1]:
            tallies += army.tallies.bits(piece, int(node["held"][self.pieces[piece]]))
        return State(army, men, node["turn"], tallies=tallies)


def _overlaps(man: Man) -> bool:
    """Whether two of its rays may give one move."""
    for kind in "quiet", "capture":
        ends = [
            at
            for t in man.tracks
            if getattr(t, kind)
            for at in t.squares[bool(t.hop) :]
            if BIT[at] & t.stops
        ]
        if len(ends) > len({*ends}):
            return True
    return False
