"""The men of a section by their letters, which is how anymove knows them, and its start."""

import re
from collections.abc import Iterable

from anymove import Board, Color, NotationError, Piece, Setup, parse_fen
from anymove_plugins.ini.keys import SIDES, mobility_key
from anymove_plugins.ini.sections import quoted
from anymove_plugins.ini.settings import Settings
from anymove_plugins.ini.values import EVERY

# Fairy-Stockfish lets any field after the board be left out.
_FIELDS = re.compile(
    r"^(\S+)(?: ([wb]))?(?: (-|[A-Qa-q]+))?(?: (-|[a-p]\d+)| \d+(?= \d+ \d))?((?: .*)?)$"
)
_POCKET_KEYS = "pieceDrops", "capturesToHand", "seirawanGating"


class Roster:
    """`kinds` has each letter's kind, those of promoted men such as "+p" too.

    `royal` has each side's one royal letter, or "". `guarded` has the kinds that are royal only
    while few of them are left.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.start = _start_of(settings)
        self.board: Board = self.start.board  # type: ignore[assignment]
        self.squares = frozenset(map(int, self.board.squares))
        self.kinds = self._kinds()
        self.pieces = [Piece(color, letter) for letter in self.kinds for color in Color]
        self.has_pockets = bool(
            settings["pieceDrops"] or settings["capturesToHand"] or self.start.pockets
        )
        self.guarded: tuple[str, ...] = ()
        if settings["extinctionPseudoRoyal"]:
            self.guarded = tuple(k for k in settings["extinctionPieceTypes"] if self.letters([k]))
        if self._is_made("king") and "king" not in self.guarded:
            raise settings.refusal("king", "a man could be promoted to a second king")
        if any(self.may_change(p) for p in self.pieces if self.kinds[p.letter] == "king"):
            raise settings.refusal("king", "a king cannot promote; define a commoner instead")
        self.royal = [self._sole(color, "king") for color in Color]
        others = [self._sole(color, *self.guarded) for color in Color]
        if self._are_plainly_royal(others):
            self.royal = [king or other for king, other in zip(self.royal, others, strict=True)]
            self.guarded = ()

    def letters(self, kinds: Iterable[str]) -> list[str]:
        named = {*kinds}
        return [letter for letter, kind in self.kinds.items() if {kind, EVERY} & named]

    def other_letters(self) -> dict[str, str]:
        """A promoted man also goes by the letter of the kind that it has become."""
        own = self.settings.kinds
        promoted = {letter: own[kind] for letter, kind in self.kinds.items() if letter[1:]}
        return _second_letters(self.settings) | promoted

    def men(self, kinds: Iterable[str]) -> str:
        """Some kinds, as a clause names them."""
        return EVERY if EVERY in (named := {*kinds}) else "".join(self.letters(named))

    def held(self, color: Color) -> list[str]:
        return [each.lower() for each in self.start.pockets or "" if each.islower() == bool(color)]

    def starting(self, color: Color) -> list[str]:
        """The letters of a side's men at the start, on the board and in its pocket."""
        return [m.letter for m in self.start.men.values() if m.color is color] + self.held(color)

    def homes(self, piece: Piece) -> set[int]:
        return {at for at, man in self.start.men.items() if man == piece}

    def is_named(self, piece: Piece, key: str) -> bool:
        return piece.letter in self.letters(self.settings[key, piece.color])

    def is_pawn_like(self, piece: Piece) -> bool:
        """Whether it promotes as a pawn does, to one of `promotionPieceTypes`."""
        return self.kinds[piece.letter] == "pawn" or self.is_named(piece, "promotionPawnTypes")

    def promotions(self, piece: Piece) -> str:
        """The letters that it promotes to as a pawn does."""
        if not self.is_pawn_like(piece):
            return ""
        kinds = self.settings["promotionPieceTypes", piece.color]
        return "".join(letter for letter in self.letters(kinds) if not letter[1:])

    def turn(self, letter: str) -> str:
        """How it turns over as in shogi: "+" to promote, "-" to turn back, or "" for neither."""
        if letter[1:]:
            return "-" if self.settings["pieceDemotion"] else ""
        return "+" if f"+{letter}" in self.kinds else ""

    def may_change(self, piece: Piece) -> bool:
        return bool(self.promotions(piece) or self.turn(piece.letter))

    def region(self, piece: Piece) -> frozenset[int]:
        key = mobility_key(self.kinds[piece.letter], SIDES[piece.color])
        return self.settings.zone(key) & self.squares if self.settings[key] else self.squares

    def _kinds(self) -> dict[str, str]:
        """A kind that arises only as a promoted man needs no letter of its own."""
        settings, turns = self.settings, self.settings["promotedPieceType"]
        letters = settings.kinds
        promoted = {
            f"+{letters[k]}": to[0] for k, to in turns.items() if to and {k, *to} <= {*letters}
        }
        for color in Color:
            for letter in set(self.starting(color)) - {*letters.values(), *promoted}:
                problem = f"no key defines its piece {quoted(str(Piece(color, letter)))}"
                raise settings.refusal("startFen", problem)
        used = {letter[-1] for color in Color for letter in self.starting(color)}
        used |= {letters.get(k, "") for c in Color for k in settings["promotionPieceTypes", c]}
        may_be_held = settings["dropLoop"] or settings["freeDrops"]
        plain = {
            letter: kind
            for kind, letter in letters.items()
            if letter in used or may_be_held or kind not in promoted.values()
        }
        promoted = {letter: kind for letter, kind in promoted.items() if letter[1] in plain}
        if any(kind == "pawn" or turns.get(kind) for kind in promoted.values()):
            raise settings.refusal("promotedPieceType", "anymove cannot promote one man twice")
        return plain | promoted

    def _is_made(self, kind: str) -> bool:
        """Whether a promotion can make a man of this kind."""
        made = {each for color in Color for each in self.settings["promotionPieceTypes", color]}
        return bool({kind, EVERY} & made) or any(letter[1:] for letter in self.letters([kind]))

    def _sole(self, color: Color, *kinds: str) -> str:
        letters = self.letters(kind for kind in kinds if not self._is_made(kind))
        found = [letter for letter in self.starting(color) if letter in letters]
        if len(found) > 1 and kinds == ("king",):
            problem = f"{color} has {len(found)} kings; for several, define a commoner instead"
            raise self.settings.refusal("startFen", problem)
        return found[0] if len(found) == 1 else ""

    def _are_plainly_royal(self, sole: list[str]) -> bool:
        """Whether the guarded man is always a side's only one, and so a king in all but name."""
        letters = self.letters(self.guarded)
        if len(letters) != 1 or self._is_made(self.guarded[0]):
            return False
        counts = [self.starting(color).count(letters[0]) for color in Color]
        pieces = [Piece(color, letters[0]) for color in Color]
        promotes = self.turn(letters[0]) or any(map(self.is_pawn_like, pieces))
        pairs = zip(self.royal, sole, strict=True)
        has_both = any(king and other not in ("", king) for king, other in pairs)
        return max(counts) == 1 and not (promotes or has_both)


def _second_letters(settings: Settings) -> dict[str, str]:
    """An heir may give such a letter to a man of its own."""
    own, given = settings.kinds, settings["otherLetters"].items()
    return {own[kind]: other for kind, other in given if kind in own and other not in own.values()}


def _start_of(settings: Settings) -> Setup:
    text = " ".join(settings["startFen"].split())
    board, turn, rights, skipped, rest = _FIELDS.findall(text)[0]
    for letter, other in _second_letters(settings).items():
        board = board.replace(other, letter).replace(other.upper(), letter.upper())
    fen = f"{board} {turn or 'w'} {''.join(dict.fromkeys(rights or '-'))} {skipped or '-'}{rest}"
    try:
        start = parse_fen(fen, Board(settings.files, settings.ranks))
    except NotationError as error:
        raise settings.refusal("startFen", f"{quoted(text)} is not a FEN: {error}") from None
    assert start.board
    ranks = start.board.ranks
    if start.pockets and board.count("/") == ranks:
        # One more rank is the pockets, if the rules have any and it is not White's back rank.
        is_back_rank = len(start.pockets) == settings.files and "K" in start.pockets
        if is_back_rank or not any(settings[key] for key in _POCKET_KEYS):
            ranks += 1
    if ranks != settings.ranks:
        problem = f"it has {ranks} ranks, but maxRank is {settings.ranks}"
        raise settings.refusal("startFen", problem)
    if start.board.files != settings.files:
        problem = f"rank 1 has {start.board.files} squares, but maxFile makes it {settings.files}"
        raise settings.refusal("startFen", problem)
    return start
