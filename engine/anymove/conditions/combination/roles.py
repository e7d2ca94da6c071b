"""The data of a variant and its conditions, merged into the men's roles."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from anymove.board.errors import OptionError, show
from anymove.board.limits import MAX_TALLIES
from anymove.board.piece import COLORS, EVERY, KING, PAWN, ROOK, Color, Piece, promoted_letter
from anymove.board.shape.bitboard import BIT, bitboard_of
from anymove.board.shape.board import USUAL
from anymove.board.shape.square import FILE_OF, NUMBERS, RANK_OF, is_square
from anymove.conditions.combination.conditions import Conditions
from anymove.conditions.condition import Condition, Promotion
from anymove.conditions.slots import by_piece
from anymove.conditions.zones import LAST_RANK, bitboard_for
from anymove.offers.offer import Offer
from anymove.pieces.roles import FIFTY_MOVES, WALLS, LastRoyals, Promoting, Roles


def roles_of(conditions: Conditions) -> Roles:
    """With no royal man, a variant has neither castling nor en passant."""
    variant, board = conditions.variant, conditions.board

    def given(field: str, usual: object) -> Any:
        return usual if (value := conditions.field(field)) is None else value

    royal = tuple(_letters(conditions, "royal", color, variant.royal or "") for color in COLORS)
    usual_pawn = PAWN if PAWN in variant.pieces else ""
    pawns = tuple(_letters(conditions, "pawns", color, usual_pawn) for color in COLORS)
    counts = [offer.item.royal_count for offer in conditions.offers if offer.item.royal_count]
    royal_count = min(map(min, counts), default=1), max(map(max, counts), default=1)
    kings = [Piece(c, royal[c]) for c in COLORS if len(royal[c]) == royal_count[1] == 1]
    promoting = _promoting(conditions, pawns, kings)
    stands = _zones(conditions, "stands")
    misplaced = {piece: board.mask & ~zone for piece, zone in stands.items()}
    for piece in (Piece(color, letter) for color in COLORS for letter in pawns[color]):
        home = 0 if given("home_rank_pawns", False) else board.rank_mask(0, piece.color)
        forced = 0 if promoting[piece].optional else promoting[piece].zone
        misplaced[piece] = misplaced.get(piece, 0) | home | forced
    drops = _drops(conditions, misplaced, stands, kings) if given("pockets", False) else {}
    for piece, each in promoting.items():  # A pawn may start, or be dropped, where it promotes.
        starts = bitboard_of(at for at, man in conditions.start.men.items() if man == piece)
        if piece in misplaced:
            misplaced[piece] &= ~(each.zone & starts | drops.get(piece, 0))
    counters = conditions.merged("counters")
    if max(len(counters) + sum(p.color == c for p in drops) for c in COLORS) > MAX_TALLIES:
        raise OptionError(f"a side may have {MAX_TALLIES} counters and pocketed pieces")
    men = given("castling_men", (variant.royal or KING) + ROOK)
    stated = [each.move_rule for each in conditions.clauses if each.move_rule is not None]
    moves = given("move_rule", stated[-1] if stated else True)
    files = [conditions.field("castling_files", color) for color in COLORS]
    marks = [name for offer in conditions.offers for name in offer.item.marks]
    return Roles(
        board=board,
        royal=royal,
        royal_count=royal_count,
        last_royals=_last_royals(conditions),
        pawns=pawns,
        promoting=promoting,
        stands=stands,
        misplaced=misplaced,
        drops=drops,
        double_step_squares=tuple(
            _by_color(conditions, "double_step_squares", color, board.rank_mask(1, color))
            for color in COLORS
        ),
        double_steps=_double_steps(conditions),
        en_passant=given("en_passant", variant.royal is not None),
        en_passant_changed=given("en_passant_changed", False),
        castling=given("castling", variant.royal is not None) and _can_castle(conditions, files),
        castling_files=tuple(each or (2, board.files - 2) for each in files),
        castling_men=men,
        homes=tuple(_homes(conditions, color, men, bool(files[color])) for color in COLORS),
        connects=_connects(conditions),
        move_rule=FIFTY_MOVES if moves is True else 2 * moves,
        repetition=given("repetition", True),
        walls=given("walls", False),
        far_checks=any(
            o.item.takes or (o.item.legs and not o.item.quiet_legs) for o in conditions.offers
        )
        or any(clause.checks_from_afar for clause in conditions.clauses),
        never_checked={k: v for c in conditions.clauses for k, v in c.never_checked.items()},
        pockets=given("pockets", False),
        marks_promoted=given("marks_promoted", False),
        counters=counters,
        clocks=conditions.merged("clocks"),
        quiet_clocks=frozenset(n for c in conditions.clauses for n in c.data().get("clocks", ())),
        marks=tuple(dict.fromkeys([*marks, WALLS] if given("walls", False) else marks)),
    )


def _letters(conditions: Conditions, field: str, color: Color, usual: str) -> str:
    given = conditions.field(field, color)
    letters = usual if given is None else given.replace("+", usual)
    if unknown := set(letters) - set(conditions.variant.pieces):
        problem = f'it needs the piece "{min(unknown)}" for its {field}, and there is none'
        raise conditions.refusal(conditions.having(field)[0], problem)
    return "".join(dict.fromkeys(letters))


def _last_royals(conditions: Conditions) -> LastRoyals:
    found = {each for clause in conditions.clauses if (each := clause.last_royals)}
    if len(found) > 1:
        raise OptionError("two different LastRoyal clauses cannot be combined")
    return found.pop() if found else LastRoyals()


def _zone(
    conditions: Conditions, offer: Offer[Condition], zone: Any, color: Color, mirrors: bool = True
) -> int:
    given = zone if mirrors else {color: zone}
    return conditions.call(offer, " in a zone", bitboard_for, given, conditions.board, color)


def _by_color(conditions: Conditions, field: str, color: Color, usual: int) -> int:
    def zone_of(offer: Offer[Condition]) -> int | None:
        given = getattr(offer.item, field)
        if given is None or (isinstance(given, Mapping) and color not in given):
            return None
        return _zone(conditions, offer, given, color)

    return usual if (zone := conditions.agreed(field, zone_of)) is None else int(zone)


def _entries(conditions: Conditions, offer: Offer[Condition], field: str) -> dict[Piece, Any]:
    """Each piece's entry in a dict by slot, and whether Black's squares are White's mirrored."""
    entries = {key: (value, "." not in key) for key, value in getattr(offer.item, field).items()}
    return conditions.by_piece(offer, entries)


def _zones(conditions: Conditions, field: str) -> dict[Piece, int]:
    """Where several conditions give a piece a zone, it has what they share."""
    zones: dict[Piece, int] = {}
    for offer in conditions.having(field):
        for piece, (zone, mirrors) in _entries(conditions, offer, field).items():
            squares = _zone(conditions, offer, zone, piece.color, mirrors)
            zones[piece] = zones.get(piece, squares) & squares
    return zones


def _promoting(
    conditions: Conditions, pawns: tuple[str, ...], kings: list[Piece]
) -> dict[Piece, Promoting]:
    variant, board = conditions.variant, conditions.board
    promoting: dict[Piece, Promoting] = {}
    for color in (color for color in COLORS if pawns[color]):
        letters = tuple(sorted(_letters(conditions, "promotions", color, variant.promotions)))
        zone = _by_color(conditions, "promotion_squares", color, board.rank_mask(-1, color))
        usual = Promoting(letters, zone if letters else 0)
        promoting |= {Piece(color, pawn): usual for pawn in pawns[color]}
    own = {o.item.name: _own_promoting(conditions, o) for o in conditions.having("promoting")}
    for piece in (piece for each in own.values() for piece in each):
        promoting[piece] = conditions.agreed(
            "promoting",
            lambda offer, piece=piece: own.get(offer.item.name, {}).get(piece),  # type: ignore[misc]
        )
        if piece.letter in pawns[piece.color]:
            promoting[piece] = _overridden(conditions, piece, promoting[piece], own)
    for (color, _), each in promoting.items():
        if any(Piece(color, letter) in kings for letter in each.choices):
            offers = (o for f in ("promotions", "promoting", "royal") for o in conditions.having(f))
            raise conditions.refusal(
                next(offers),
                "a pawn could become a second royal man; "
                "it needs no-check, or a condition with a royal_count",
            )
    return promoting


def _overridden(
    conditions: Conditions, pawn: Piece, given: Promoting, owners: Collection[str]
) -> Promoting:
    """One condition's `promotions` and `promotion_squares` hold under another's `promoting` too."""

    def is_given(field: str) -> bool:
        return any(offer.item.name not in owners for offer in conditions.having(field))

    if (letters := "".join(filter(str.isalpha, given.choices))) and is_given("promotions"):
        choices = {*given.choices} - {*letters}
        choices.update(_letters(conditions, "promotions", pawn.color, letters))
        given = given._replace(choices=tuple(sorted(choices)))
    if given.choices and is_given("promotion_squares"):
        zone = _by_color(conditions, "promotion_squares", pawn.color, given.zone)
        given = given._replace(zone=zone)
    return given


def _own_promoting(conditions: Conditions, offer: Offer[Condition]) -> dict[Piece, Promoting]:
    promoting = {}
    entries: dict[Piece, tuple[Promotion, bool]] = _entries(conditions, offer, "promoting")
    for piece, (each, mirrors) in entries.items():
        has_kind = f"+{piece.letter}" in conditions.variant.pieces
        if each is offer.item.promoting.get(EVERY) and each.to == "+" and not has_kind:
            continue
        for letter in (promoted_letter(piece.letter, choice) for choice in each.to):
            if letter not in conditions.variant.pieces:
                raise conditions.refusal(offer, f'there is no piece "{letter}" to promote to')
        given = LAST_RANK if each.zone is None else each.zone
        zone = _zone(conditions, offer, given, piece.color, mirrors)
        choices = tuple(sorted(set(each.to)))
        promoting[piece] = Promoting(choices, zone if choices else 0, each.optional, each.leaving)
    if not promoting:
        raise conditions.refusal(offer, "it needs promoted kinds of men, such as +p")
    return promoting


def _drops(
    conditions: Conditions,
    misplaced: dict[Piece, int],
    stands: dict[Piece, int],
    kings: list[Piece],
) -> dict[Piece, int]:
    """A promoted kind, or a side's one king, is dropped only if `drops` names it."""
    variant, mask = conditions.variant, conditions.board.mask
    zones = _zones(conditions, "drops")
    keys = (key for offer in conditions.offers for key in offer.item.drops if EVERY not in key)
    named = by_piece(variant, dict.fromkeys(keys))
    return {
        piece: zones[piece] & stands.get(piece, mask)
        if piece in named
        else zones.get(piece, mask) & ~misplaced.get(piece, 0)
        for piece in (Piece(color, letter) for letter in sorted(variant.pieces) for color in COLORS)
        if piece in named or not (piece.letter[1:] or piece in kings)
    }


def _can_castle(conditions: Conditions, files: list[tuple[int, int] | None]) -> bool:
    if any(each and each[1] >= conditions.board.files for each in files):
        offer = conditions.having("castling_files")[0]
        raise conditions.refusal(offer, "the king would castle off the board")
    return any(files) or conditions.board.files > 4


def _homes(conditions: Conditions, color: Color, men: str, is_own: bool) -> tuple[int, int, int]:
    """On the board of chess they are those of chess, unless the castling files are others."""
    board = conditions.board
    rank = board.ranks - 1 if color else 0
    king, corners = NUMBERS[board.files // 2, rank], (board.files - 1, 0)
    own = {at: man.letter for at, man in conditions.start.men.items() if man.color is color}
    kings = [at for at, letter in own.items() if letter == men[0]]
    if kings and (is_own or conditions.start.board is not USUAL):
        king = min(kings, key=lambda at: abs(2 * FILE_OF[at] - board.files))
        rank = RANK_OF[king]
        rooks = [FILE_OF[at] for at in own if own[at] in men[1:] and RANK_OF[at] == rank]
        corners = (
            max([file for file in rooks if file > FILE_OF[king]], default=corners[0]),
            min([file for file in rooks if file < FILE_OF[king]], default=corners[1]),
        )
    return king, NUMBERS[corners[0], rank], NUMBERS[corners[1], rank]


def _connects(conditions: Conditions) -> dict[int, int]:
    board = conditions.board
    connects: dict[int, int] = {}
    for offer in conditions.having("connects"):
        assert offer.item.connects
        for origin in board.squares:
            squares = filter(partial(offer.item.connects, origin), board.squares)
            found = offer.call(board, " in connects", bitboard_of, squares)
            connects[int(origin)] = connects.get(origin, found) & found
    return connects


def _double_steps(conditions: Conditions) -> Any:
    board = conditions.board

    def straight(square: int, color: Color) -> dict[int, int]:
        way = board.walk(square, 0, color.forward, 2)
        return {int(way[1]): int(way[0])} if len(way) == 2 else {}

    def own(square: int, color: Color) -> dict[int, int]:
        offer = conditions.having("double_steps")[0]
        given = offer.call(board, " in double_steps", function, board.labels[square], color)
        if not isinstance(given, Mapping) or not all(
            is_square(at) and BIT[at] & board.mask for at in [*given, *given.values()]
        ):
            problem = f"gave {show(given)} in place of a dict of squares in double_steps"
            raise offer.fault(problem, function)
        return {int(destination): int(skipped) for destination, skipped in given.items()}

    return own if (function := conditions.field("double_steps")) else straight
