"""One set of rules as the kernel's record of them, and a state as its node."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from anymove.board.piece import COLORS, EVERY
from anymove.board.shape.bitboard import BIT, DARK_SQUARES, FILES, FULL, bitboard_of, squares_of
from anymove.board.shape.lines import STRAIGHT, neighbours_of
from anymove.board.shape.square import ALL_SQUARES, FILE_OF, RANK_OF
from anymove.conditions.clauses.effects.pocket import Pocket
from anymove.conditions.clauses.goals.no_move import RUNS
from anymove.conditions.clauses.moves.passing import PASSES
from anymove.kernel.jit import Array, Record, signed
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import FACER, MARK
from anymove.kernel.mailbox.input.layers import Layer, sort_into_layers
from anymove.kernel.mailbox.input.rows import Rows
from anymove.kernel.mailbox.records import RULES, SET
from anymove.pieces.army import Army
from anymove.pieces.movement import Track
from anymove.rules.moves.castling import castler
from anymove.rules.state.state import State


class Tables(Rows):
    def __init__(self, army: Army) -> None:
        super().__init__(army)
        self.array = RULES.zeros()
        self._rules: Record = self.array[0]
        self._plans: object = None
        self._fill_board()
        self._fill_men()
        self._fill_rows()
        self._fill_reach()

    def _set(self, name: str, values: Any) -> None:
        self._rules[name][: len(values)] = values

    def _sets(self, bitboards: Iterable[int]) -> Array:
        board = self.army.full
        return np.frombuffer(b"".join([(b & board).to_bytes(32, "little") for b in bitboards]), SET)

    def _those(self, test: Any) -> int:
        """The set of pieces whose men pass a test on some square."""
        return sum(
            1 << n for piece, n in self.pieces.items() if any(map(test, self.army.men[piece]))
        )

    def _fill_board(self) -> None:
        rules, board = self._rules, self.army.board
        rules["board"], rules["dark"] = self._sets([-1, DARK_SQUARES])
        rules["files"] = self._sets(FILES[FILE_OF[at]] for at in ALL_SQUARES)
        rules["neighbours"] = self._sets(neighbours_of(board).get(at, 0) for at in ALL_SQUARES)
        rules["ranked"] = [RANK_OF[at] << 8 | FILE_OF[at] for at in ALL_SQUARES]
        for at in board.numbers:
            walks = (board.walk(at, *way, 1) for way in codes.DIRECTIONS)
            rules["near"][at] = [way[0] if way else -1 for way in walks]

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
            "is_bikjang": self.sets["facing"] >> 1,
            "bars_facing": self.sets["facing"] & 1,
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
            man = army.men[piece][0]
            zones = self._sets([roles.drops.get(piece, 0), roles.stands.get(piece, -1)])
            rules["drop_zones"][number], rules["stands"][number] = zones
            rules["stores"][number] = self.pieces.get(piece._replace(letter=piece.letter[-1]), 0)
            for mark in 0, MARK:
                cell = number | mark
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
            rules["men"][at], rules["zones"][at] = signed(row.men & FULL), self._sets(row.zones)
            rules["numbers"][at, : len(numbers)] = [signed(number & FULL) for number in numbers]
            rules["worths"][at, : len(row.worths)] = row.worths

    def _fill_reach(self) -> None:
        army, rules, roster = self.army, self._rules, self._rules["roster"]
        tracks = {(self.pieces[man.piece], man.square): man.tracks for man in army.everyone}
        for at in army.board.numbers if self.sets["facing"] else ():
            lines = (army.board.walk(at, *way, None) for way in STRAIGHT)
            tracks[FACER, at] = tuple(Track(line, quiet=False, capture=True) for line in lines)
        layers: list[Layer] = []
        # For men with the same tracks: their first layer, the next man's, `scope` and `walks`.
        known: dict[tuple[Track, ...], tuple[int, int, int, int]] = {}
        for each in dict.fromkeys(tracks.values()):
            first, scope = len(layers), 0
            layers += map(Layer, sort_into_layers(each))
            for layer in layers[first:]:
                scope |= layer.capture
            walks = (at for track in each if track.quiet for at in track.squares)
            known[each] = first, len(layers), scope, bitboard_of(walks)
        places = tuple(np.transpose([*tracks]))
        firsts, lasts, scopes, all_walks = zip(
            *map(known.__getitem__, tracks.values()), strict=True
        )
        roster["first"][places], roster["last"][places] = firsts, lasts
        roster["seen"][places] = self._sets([-1])  # So that each man has to look.
        roster["scope"][places], rules["walks"][places] = self._sets(scopes), self._sets(all_walks)
        self._fill_layers(layers)
        for piece, number in self.pieces.items():
            men = army.men[piece]
            roster["promotes"][number, : len(men)] = self._sets(man.promotes for man in men)
            roster["optional"][number, : len(men)] = self._sets(man.optional for man in men)
            for man in men:
                for square, skipped in man.skips.items():
                    rules["skips"][piece.color, man.square, square] = skipped + 1
            # A bit for each origin and target, with the two swapped.
            bits = np.unpackbits(roster["scope"][number].copy().view(np.uint8), bitorder="little")
            aims = np.packbits(bits.reshape(256, 256).T.ravel(), bitorder="little")
            rules["aims"][number] = aims.view(SET)
            rules["sources"][piece.color].view(np.uint8)[:] |= aims

    def _fill_layers(self, layers: list[Layer]) -> None:
        self._set("is_hop", [layer.is_hop for layer in layers])
        for name in "quiet", "capture", "blockers", "gates":
            self._set(name, self._sets(getattr(layer, name) for layer in layers))
        sets = {0: 0}
        for name in "shadows", "between", "behind":
            places = {
                number << 8 | square: sets.setdefault(bitboard, len(sets))
                for number, layer in enumerate(layers)
                for square, bitboard in getattr(layer, name).items()
            }
            self._rules[name].put([*places], [*places.values()])
        self._set("sets", self._sets(sets))

    def load(self, node: Record, state: State) -> None:
        """Put a state into a node. The squares of castling are the state's from then on."""
        tallies, placement = self.army.tallies, state.placement
        cells, held, marks = [0] * 256, [0] * 64, tallies.promoted(placement)
        for man in state.ours + state.theirs:
            cells[man.square] = self.pieces[man.piece] | (MARK if man.bit & marks else 0)
        for piece in tallies.held[0] + tallies.held[1]:
            held[self.pieces[piece]] = tallies.read(placement, piece)
        node["cells"], node["held"], node["turn"] = cells, held, state.turn
        right = state.en_passant
        node["skipped"] = right.square if right else -1
        node["victim"] = right.victim.bit_length() - 1 if right else 0
        node["clock"] = state.halfmove_clock

        def read(tally: Any) -> int:
            return tallies.read(placement, tally) if tally in tallies.shifts else 0

        node["passes"], node["count"], node["limit"] = map(read, (PASSES, "count", "limit"))
        node["checks"] = [read((color, "checks to give")) for color in COLORS]
        node["runs"] = [min(read(name), 1) for name in RUNS]
        node["rights"] = self._load_rights(state) if self.army.roles.castling else 0

    def _load_rights(self, state: State) -> int:
        castlings, rules, rights = self.army.castlings, self._rules, 0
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
                squares = [at for at in (king_square, rook) if at in self.army.board.numbers]
                rules["plans"][right] = king_square, rook, 0, 0, 0
                rules["keeps"][squares] &= 15 ^ 1 << right
                for plan in castlings[king_square, BIT[rook]] if rook in squares else ():
                    rules["plans"][right, 2:] = plan.king_to, plan.rook_to, 1
                    way = bitboard_of(stage.king for stage in plan.stages[:-1])
                    rules["clear"][right], rules["route"][right] = self._sets([plan.clear, way])
        return rights

    def state_of(self, node: Record) -> State:
        """A node's men and pockets alone, for a look at its material."""
        army, pieces = self.army, [*self.pieces]
        cells = [*enumerate(node["cells"].tolist())]
        men = [army.men[pieces[(cell & ~MARK) - 2]][at] for at, cell in cells if cell]
        tallies = bitboard_of(at for at, cell in cells if cell & MARK) << army.tallies.first
        for piece in army.tallies.held[0] + army.tallies.held[1]:
            tallies += army.tallies.bits(piece, int(node["held"][self.pieces[piece]]))
        return State(army, men, node["turn"], tallies=tallies)
