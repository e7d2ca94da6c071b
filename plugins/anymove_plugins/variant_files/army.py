"""The men of a game by their letters, which is how anymove knows them."""

from collections.abc import Iterable

from anymove import Color, Piece, Position, square_at
from anymove_plugins.variant_files.game import Game, is_among
from anymove_plugins.variant_files.keys import SIDES, mobility_key
from anymove_plugins.variant_files.start import start_of
from anymove_plugins.variant_files.values import EVERY


class Army:
    """`kinds` has each letter's kind, those of promoted men such as "+p" too.

    `royal` has each side's one royal letter, or "". `guarded` has the kinds that are royal only
    while few of them are left.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.start = start_of(game)
        cells = (square_at(x, y) for y in range(game.ranks) for x in range(game.files))
        self.squares = frozenset(cells) - self.start.missing
        self.kinds = self._kinds()
        self.pieces = [Piece(color, letter) for letter in self.kinds for color in Color]
        self.has_pockets = bool(game["pieceDrops"] or game["capturesToHand"] or self.start.pockets)
        self.guarded: tuple[str, ...] = ()
        if game["extinctionPseudoRoyal"]:
            self.guarded = tuple(k for k in game["extinctionPieceTypes"] if self.letters([k]))
        if self._is_made("king") and "king" not in self.guarded:
            raise game.refusal("king", "a man could be promoted to a second king")
        if any(self.may_change(p) for p in self.pieces if self.kinds[p.letter] == "king"):
            raise game.refusal("king", "a king cannot promote; define a commoner instead")
        self.royal = [self._sole(color, "king") for color in Color]
        others = [self._sole(color, *self.guarded) for color in Color]
        if self._are_plainly_royal(others):
            self.royal = [king or other for king, other in zip(self.royal, others, strict=True)]
            self.guarded = ()

    def letters(self, kinds: Iterable[str]) -> list[str]:
        named = tuple(kinds)
        return [letter for letter, kind in self.kinds.items() if is_among(kind, named)]

    def is_pawn_like(self, piece: Piece) -> bool:
        """Whether it promotes as a pawn does, to one of `promotionPieceTypes`."""
        kind = self.kinds[piece.letter]
        return kind == "pawn" or is_among(kind, self.game["promotionPawnTypes", piece.color])

    def promotions(self, piece: Piece) -> str:
        """The letters that it promotes to as a pawn does."""
        kinds = self.game["promotionPieceTypes", piece.color] if self.is_pawn_like(piece) else ()
        return "".join(letter for letter in self.letters(kinds) if not letter[1:])

    def turn(self, letter: str) -> str:
        """How it turns over as in shogi: "+" to promote, "-" to turn back, or "" for neither."""
        return (
            "-" * self.game["pieceDemotion"] if letter[1:] else "+" * (f"+{letter}" in self.kinds)
        )

    def may_change(self, piece: Piece) -> bool:
        return bool(self.promotions(piece) or self.turn(piece.letter))

    def occurs(self, piece: Piece) -> bool:
        """Whether a game from the start may come to hold this piece."""
        game, color = self.game, piece.color
        is_won = game["capturesToHand"] or game["freeDrops"] or game["flipEnclosedPieces"]
        is_made = is_among(self.kinds[piece.letter], game["promotionPieceTypes", color])
        return bool(is_won or is_made or piece.letter[-1] in self.start.letters(color))

    def names(self, kinds: Iterable[str], word: str = "or") -> str:
        """Some kinds as a description names them."""
        *first, last = [letter.upper() for letter in self.letters(kinds)] or ["nothing"]
        if len(first) + 1 == len(self.kinds) and word == "or":
            return "man"
        return f"{', '.join(first)} {word} {last}" if first else last

    def region(self, piece: Piece) -> frozenset[int]:
        key = mobility_key(self.kinds[piece.letter], SIDES[piece.color])
        return self.game.zone(key) & self.squares if self.game[key] else self.squares

    def squares_of(self, position: Position, color: Color, kinds: tuple[str, ...]) -> list[int]:
        men = position.men(color)
        if EVERY in kinds:
            return [*men]
        return [at for at, man in men.items() if self.kinds.get(man.letter) in kinds]

    def count(self, position: Position, color: Color, kind: str) -> int:
        """On the board and in the pocket."""
        held = position.pocket(color) if not self.game["freeDrops"] else ""
        in_pocket = sum(is_among(self.kinds.get(letter, ""), (kind,)) for letter in held)
        return len(self.squares_of(position, color, (kind,))) + in_pocket

    def _kinds(self) -> dict[str, str]:
        """A kind that arises only as a promoted man needs no letter of its own."""
        game = self.game
        promoted = {
            f"+{game.kinds[kind]}": to[0]
            for kind, to in game["promotedPieceType"].items()
            if to and {kind, to[0]} <= game.kinds.keys()
        }
        used = {letter[-1] for color in Color for letter in self.start.letters(color)}
        used |= {game.kinds.get(k, "") for c in Color for k in game["promotionPieceTypes", c]}
        may_be_held = game["dropLoop"] or game["freeDrops"]
        plain = {
            letter: kind
            for kind, letter in game.kinds.items()
            if letter in used or may_be_held or kind not in promoted.values()
        }
        promoted = {letter: kind for letter, kind in promoted.items() if letter[1] in plain}
        if any(kind == "pawn" or game["promotedPieceType"].get(kind) for kind in promoted.values()):
            raise game.refusal("promotedPieceType", "anymove cannot promote one man twice")
        return plain | promoted

    def _is_made(self, kind: str) -> bool:
        """Whether a promotion can make a man of this kind."""
        if any(letter[1:] for letter in self.letters([kind])):
            return True
        return any(is_among(kind, self.game["promotionPieceTypes", color]) for color in Color)

    def _sole(self, color: Color, *kinds: str) -> str:
        letters = self.letters(kind for kind in kinds if not self._is_made(kind))
        found = [letter for letter in self.start.letters(color) if letter in letters]
        if len(found) > 1 and kinds == ("king",):
            problem = f"{color} has {len(found)} kings; for several, define a commoner instead"
            raise self.game.refusal("startFen", problem)
        return found[0] if len(found) == 1 else ""

    def _are_plainly_royal(self, sole: list[str]) -> bool:
        """Whether the guarded man is always a side's only one, and so a king in all but name."""
        game, letters = self.game, self.letters(self.guarded)
        if len(letters) != 1 or self._is_made(self.guarded[0]):
            return False
        counts = [self.start.letters(color).count(letters[0]) for color in Color]
        pieces = [Piece(color, letters[0]) for color in Color]
        promotes = self.turn(letters[0]) or any(map(self.is_pawn_like, pieces))
        has_both = any(
            king and other not in ("", king) for king, other in zip(self.royal, sole, strict=True)
        )
        return max(counts) == 1 and not (promotes or has_both or game["flipEnclosedPieces"])
