"""Which rule a wrong move breaks, which piece is to blame, and how to say that to its author.

One fault shows in many moves: a knight that lacks a leap also lets the king walk into it. Naming
the cause is what lets each fault be reported once.
"""

from collections.abc import Collection, Iterable, Sequence

from anymove.board.move import Move, parse_uci
from anymove.board.piece import KING, PAWN, Piece, promoted_letter
from anymove.board.shape.square import SQUARE_NAMES
from anymove.conditions.words import listed
from anymove.rules.position import Position
from anymove.testing.case import Finding, line_from
from anymove.testing.cases.conditions import has_castling
from anymove.testing.causes import Broken, Cause, MoveKind, kind_of
from anymove.testing.comparisons.comparison import declared_end

_FEW_MOVES = 3
ABOUT_RIGHTS = {rule for rule in Broken if "CASTLING" in rule.name or "EN_PASSANT" in rule.name}


def diagnose(position: Position, finding: Finding) -> dict[str, Cause]:
    """The cause of each wrong move. That of a missing one is certain only once every needless man
    is gone. Moves with the same first leg are diagnosed once, since there may be thousands."""
    legal = _by_first_leg(map(str, position.legal_moves()))
    missing, extra = _by_first_leg(finding.missing), _by_first_leg(finding.extra)
    causes: dict[str, Cause] = {}
    for is_missing, wrong in (True, missing), (False, extra):
        for first, texts in wrong.items():
            ways = legal.get(first, [])
            has_first_leg = first in extra or len(texts) < len(ways)
            if not is_missing and texts[0] in ways:
                cause = _listed_twice(position, texts[0])
            elif ways and has_first_leg and {*ways, *texts} != {first}:
                cause = _wrong_leg(position, texts[0], is_missing)
            else:
                cause = _wrong_first_leg(position, texts[0], missing if is_missing else {})
            causes |= dict.fromkeys(texts, cause)
    return causes


def _by_first_leg(moves: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for text in moves:
        groups.setdefault(text.partition(",")[0], []).append(text)
    return groups


def _listed_twice(position: Position, text: str) -> Cause:
    piece = position.piece_at(position.parse_move(text).origin)
    explanation = f"{text} is legal, but each move must be listed only once."
    return Cause(Broken.LISTED_TWICE, explanation, piece.letter if piece else "")


def _wrong_leg(position: Position, text: str, is_missing: bool) -> Cause:
    """Both sides have the first leg, so no piece's way of moving is to blame."""
    if is_missing:
        return _variant_rule(position, text, True)._replace(rule=Broken.LEG, topic="missing")
    explanation = f"{text} is illegal: {position.legal_moves().bad_leg(text)}."
    return Cause(Broken.LEG, explanation, topic="wrong")


def _wrong_first_leg(position: Position, text: str, missing: Collection[str]) -> Cause:
    """If this move is missing, `missing` has all the first legs that are."""
    move, is_missing = parse_uci(text), bool(missing)
    if move and not {*move[:2]} <= {*position.rules.board.squares}:
        return Cause(Broken.OFF_THE_BOARD, f"{text} is illegal: the board has no such square.")
    if outcome := declared_end(position):
        explanation = f"{text} is illegal: the game has ended by {outcome.termination}."
        return Cause(Broken.AFTER_THE_END, explanation)
    if move and move.drop:
        return _wrong_drop(position, move, is_missing)
    piece = position.piece_at(move.origin) if move else None
    if not move or not piece or piece.color != position.turn:
        origin = SQUARE_NAMES[move.origin] if move else "that square"
        explanation = f"{text} is illegal: {position.turn} has no man on {origin}."
        return Cause(Broken.NO_MAN, explanation)
    verdict = _WrongMove(position, move, piece)
    return verdict.why_legal(missing) if is_missing else verdict.why_illegal()


def _variant_rule(position: Position, text: str, is_missing: bool) -> Cause:
    """`blame.py` tells which, as a rule."""
    names = " with ".join([position.rules.variant.name, *position.rules.added_conditions])
    verdict = "legal" if is_missing else "illegal"
    return Cause(Broken.VARIANT, f"{text} is {verdict} under the rules of {names}.")


def _wrong_drop(position: Position, move: Move, is_missing: bool) -> Cause:
    if is_missing:
        explanation = f"{move} is legal: the piece is in the pocket, and may be dropped there."
        return Cause(Broken.NO_DROP, explanation)
    rules, piece = position.rules, Piece(position.turn, str(move.drop))
    if piece.letter[-1] not in position.pocket(position.turn):
        return Cause(Broken.DROP_FROM_NOTHING, f"{move} is illegal: no such man is in hand.")
    if position.piece_at(move.destination):
        return Cause(Broken.DROP_ON_A_MAN, f"{move} is illegal: the square is not empty.")
    if rules.suppose(position.men() | {move.destination: piece}, position.turn).checkers():
        return Cause(Broken.IGNORES_CHECK, f"{move} is illegal: the king would still be in check.")
    return _variant_rule(position, str(move), is_missing)


def has_no_move(position: Position, missing: Sequence[str]) -> bool:
    """Whether the subject lacks every move, and not for want of some special one."""
    legal = position.legal_moves()
    if len(missing) != len(legal) or len(legal) < _FEW_MOVES or position.checkers():
        return False
    kings = position.royal_squares(position.turn)
    if kings and not any(move.origin in kings for move in legal):
        return False
    return not all(move.promotion or position.is_en_passant(move) for move in legal)


def made_wrongly(line: list[Position], text: str, cause: Cause) -> Cause:
    """In a shrunk case, whatever is left is needed: so a move that is left was made wrongly.

    `cause` is what the last position alone suggests, which for a right may say more.
    """
    first, move = line[0], line[0].parse_move(text)
    kind = kind_of(first, move)
    is_plain = kind in (MoveKind.CAPTURE, MoveKind.ORDINARY)
    # A promotion that takes a rook and leaves its right has erred as any other capture would.
    took_a_rook = kind is MoveKind.PROMOTION and cause.rule is Broken.CASTLING_RIGHT
    if cause.rule in ABOUT_RIGHTS and (took_a_rook or is_plain):
        return cause
    mover = first.piece_at(move.origin)
    explanation = (
        f"Given the last position as a FEN it does not err, so it makes {move} wrongly, which "
        f"must lead to {line[1].fen()}."
    )
    letter = mover.letter if mover and not is_plain else ""
    return Cause(Broken.MADE_WRONGLY, explanation, letter, topic=kind)


class _WrongMove:
    def __init__(self, position: Position, move: Move, piece: Piece) -> None:
        self._position, self._move, self._piece = position, move, piece
        self._rules, self._men = position.rules, position.men()
        self._origin, self._destination = move.origin, move.destination
        self._target = SQUARE_NAMES[move.destination]
        self._is_royal = move.origin in position.royal_squares(piece.color)

    # Why a move that the subject lacks is legal.

    def why_legal(self, missing: Collection[str]) -> Cause:
        position, move, mover = self._position, self._move, self._name(self._origin)
        if position.is_castling(move):
            return self._legal(
                Broken.NO_CASTLING,
                "the right stands, the way is clear, and no square that the king starts on, "
                "crosses or lands on is attacked (the rook's squares may be)",
            )
        is_en_passant, checkers = position.is_en_passant(move), position.checkers()
        if not (is_en_passant or self._destination in position.reach(self._origin)):
            return _variant_rule(position, str(move), True)
        if cause := self._false_pin():
            return cause
        if len(checkers) > (1 if self._is_royal else 0):
            rule = Broken.EN_PASSANT_EVASION if is_en_passant else Broken.NO_EVASION
            return self._legal(rule, f"it ends the check from {self._name(*checkers)}")
        if not self._is_royal and (pinners := self._attackers_after({self._origin: None})):
            reason = f"{mover} is pinned by {self._name(*pinners)}, but it stays on that line"
            return self._legal(Broken.NO_MOVE_ALONG_PIN, reason)
        if is_en_passant:
            reason = f"{mover} may take the pawn that has just passed over {self._target}"
            return self._legal(Broken.NO_EN_PASSANT, reason)
        if move.promotion:
            choices = filter(None, (twin.promotion for twin in self._twins()))
            letters = (promoted_letter(self._piece.letter, choice) for choice in choices)
            names = listed(map(self._rules.name_of, letters))
            return self._legal(Broken.PROMOTION, f"{mover} may promote there to a {names}")
        return self._why_ordinary(missing)

    def _false_pin(self) -> Cause | None:
        """The move would uncover the king, but for a second man on the line."""
        moved = {self._origin: None, self._destination: self._piece}
        kings = self._position.royal_squares(self._piece.color)
        if self._is_royal or not kings:
            return None
        for shield in self._men.keys() - {*moved, *kings}:
            gone: dict[int, Piece | None] = {shield: None}
            if pinners := {*self._attackers_after(gone | moved)} - {*self._attackers_after(gone)}:
                reason = f"{self._name(shield)} is in the way of {self._name(*pinners)} too"
                return self._legal(Broken.FALSE_PIN, reason)
        return None

    def _why_ordinary(self, missing: Collection[str]) -> Cause:
        """In a shrunk position, a further enemy is there because the subject thinks it attacks."""
        position, color = self._position, self._piece.color
        harmless = self._destination, *position.royal_squares(color.other)
        suspects = [s for s, p in self._men.items() if p.color != color and s not in harmless]
        own = position.legal_moves().only(origins=[self._origin]).first_legs()
        is_stuck = len(position.men(color)) == 2 and 2 * len(missing) > len(own)
        if len(suspects) == 1 and position.royal_squares(color) and (self._is_royal or is_stuck):
            reason = f"{self._name(suspects[0])} does not attack the king after it"
            letter = self._men[suspects[0]].letter
            return self._legal(Broken.PIECE, reason)._replace(letter=letter, direct=False)
        if self._destination in self._men:
            reason = f"{self._name(self._origin)} can take {self._name(self._destination)}"
            rule = Broken.PIECE if self._piece.letter == PAWN else Broken.NO_CAPTURE
            return self._legal(rule, reason)
        return self._legal(Broken.PIECE, f"{self._name(self._origin)} can move to {self._target}")

    # Why a move that the subject has is illegal.

    def why_illegal(self) -> Cause:
        if twins := self._twins():
            reason = f"that move can only be {listed(map(str, twins))}"
            return self._illegal(Broken.PROMOTION, reason)
        if self._destination in self._position.reach(self._origin):
            return self._why_in_check()
        if (rook := self._castling_rook()) is not None:
            return self._why_not_castling(rook)
        return self._why_not_en_passant() or self._why_out_of_reach()

    def _why_out_of_reach(self) -> Cause:
        mover, target = self._name(self._origin), self._men.get(self._destination)
        for ray in self._rules.rays(self._piece, self._origin):
            if self._destination in (path := tuple(ray.squares)):
                way = [*ray.gate, *path[: path.index(self._destination)]]
                if walls := sorted({*way, self._destination} & {*self._position.walls()}):
                    reason = f"the wall on {SQUARE_NAMES[walls[0]]} is in the way"
                    return self._illegal(Broken.THROUGH_A_WALL, reason)._replace(letter="")
                if not ray.hop and (blockers := [square for square in way if square in self._men]):
                    reason = f"{self._name(blockers[0])} is in the way"
                    return self._illegal(Broken.THROUGH_A_MAN, reason)
                if target and target.color == self._piece.color:
                    reason = f"{self._name(self._destination)} is of its own side"
                    return self._illegal(Broken.TAKES_OWN_SIDE, reason)
        verb = "capture on" if target else "move to"
        return self._illegal(Broken.PIECE, f"{mover} cannot {verb} {self._target}")

    def _why_in_check(self) -> Cause:
        origin, destination, checkers = self._origin, self._destination, self._position.checkers()
        attackers = self._attackers_after({origin: None, destination: self._piece})
        if not attackers:
            return _variant_rule(self._position, str(self._move), False)
        names = self._name(*attackers)
        if self._is_royal:
            reason = f"the king would be in check from {names}"
            if not self._position.attackers(destination, self._piece.color.other):
                rule = Broken.ALONG_THE_CHECK
            elif destination in self._men:
                rule = Broken.TAKES_GUARDED
            else:
                rule = Broken.INTO_CHECK
        elif not set(attackers) & set(checkers):
            rule, reason = Broken.PIN, f"{self._name(origin)} shields its king from {names}"
        else:
            is_half_answered = len(attackers) < len(checkers)
            rule = Broken.DOUBLE_CHECK if is_half_answered else Broken.IGNORES_CHECK
            reason = f"the king would still be in check from {names}"
        return self._illegal(rule, reason, attackers)

    def _why_not_en_passant(self) -> Cause | None:
        """None unless the move looks like one."""
        origin, destination, color = self._origin, self._destination, self._piece.color
        # A square that is kept too long comes to lie on the mover's own side.
        ranks = self._rules.board.rank(2, color.other), self._rules.board.rank(2, color)
        if (
            self._piece.letter != PAWN
            or destination in self._men
            or not any(destination in rank for rank in ranks)
            or origin not in self._position.attackers(destination, color)
        ):
            return None
        if "en_passant" not in self._rules.features:
            return self._illegal(Broken.EN_PASSANT_RIGHT, "this variant has none")
        for victim in line_from(self._rules, destination, (0, -color.forward))[:1]:
            changes = {origin: None, victim: None, destination: self._piece}
            has_victim = self._men.get(victim) == Piece(color.other, PAWN)
            if has_victim and (attackers := self._attackers_after(changes)):
                reason = f"it would leave the king in check from {self._name(*attackers)}"
                return self._illegal(Broken.EN_PASSANT_IN_CHECK, reason, attackers)
        reason = f"no pawn has passed over {self._target} on the very last move"
        return self._illegal(Broken.EN_PASSANT_RIGHT, reason)

    def _castling_rook(self) -> int | None:
        """The rook that the move would castle with, if it looks like castling."""
        origin, destination, color = self._origin, self._destination, self._piece.color
        is_king = self._piece.letter == (self._rules.variant.royal or KING)
        if not is_king or not {origin, destination} <= {*self._rules.board.rank(0, color)}:
            return None
        if self._position.chess960:
            return destination if destination != origin else None
        ways = [way for way in self._rules.castlings(color) if way.king == origin]
        return next((way.rook for way in ways if destination in (way.king_to, way.rook)), None)

    def _why_not_castling(self, rook: int) -> Cause:
        king, color = self._origin, self._piece.color
        if rook not in self._position.marked("castling"):
            reason = (
                f"{color} has no right to castle on that side, which ends once the king or the "
                "rook moves, or the rook is captured"
            )
            reason = reason if has_castling(self._rules) else "this variant has no castling"
            return self._illegal(Broken.CASTLING_RIGHT, reason)
        way = self._rules.castling(king, rook)
        if blockers := [square for square in way.empty if square in self._men]:
            reason = f"{self._name(blockers[0])} is in the way"
            return self._illegal(Broken.CASTLING_PAST_A_MAN, reason)
        for king_at, rook_at, verb, topic in [
            (king, rook, "start on", "out of"),
            *((square, rook, "cross", "through") for square in way.crossed),
            (way.king_to, way.rook_to, "land on", "into"),
        ]:
            changes = {king: None, rook: None} | {rook_at: self._men[rook], king_at: self._piece}
            if attackers := self._attackers_after(changes):
                name, enemies = SQUARE_NAMES[king_at], self._name(*attackers)
                reason = f"the king may not {verb} {name}, which is attacked by {enemies}"
                cause = self._illegal(Broken.CASTLING_IN_DANGER, reason, attackers)
                return cause._replace(topic=topic)
        return _variant_rule(self._position, str(self._move), False)

    # The board and the words.

    def _twins(self) -> list[Move]:
        """The legal moves between the same squares, which differ only in their promotion."""
        moves = self._position.legal_moves().only(origins=[self._origin]).first_legs()
        return [move for move in moves if move[:2] == self._move[:2]]

    def _attackers_after(self, changes: dict[int, Piece | None]) -> list[int]:
        """The squares of those who would attack the mover's royal men."""
        men = {square: piece for square, piece in (self._men | changes).items() if piece}
        return list(self._rules.suppose(men, self._piece.color).checkers())

    def _legal(self, rule: Broken, reason: str) -> Cause:
        return Cause(rule, f"{self._move} is legal: {reason}.", self._piece.letter)

    def _illegal(self, rule: Broken, reason: str, attackers: Iterable[int] = ()) -> Cause:
        overlooked = frozenset(self._men[square].letter for square in attackers)
        explanation = f"{self._move} is illegal: {reason}."
        return Cause(rule, explanation, self._piece.letter, overlooked=overlooked)

    def _name(self, *squares: int) -> str:
        return men_named(self._position, squares)


def men_named(position: Position, squares: Iterable[int]) -> str:
    men, name_of = position.men(), position.rules.name_of
    return listed((f"the {name_of(men[at].letter)} on {SQUARE_NAMES[at]}" for at in squares), "and")
