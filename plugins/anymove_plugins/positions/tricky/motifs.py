"""The motifs by name."""

from anymove import Rules
from anymove_plugins.positions.tricky import castling, checks, en_passant
from anymove_plugins.positions.tricky.scheme import Motif

MOTIFS: dict[str, Motif] = {
    "en-passant-rank-pin": en_passant.rank_pin,
    "en-passant-file-pin": en_passant.file_pin,
    "en-passant-diagonal-pin": en_passant.diagonal_pin,
    "en-passant-along-pin": en_passant.along_pin,
    "en-passant-shield": en_passant.shield,
    "en-passant-two-captors": en_passant.two_captors,
    "en-passant-evasion": en_passant.evasion,
    "en-passant-pinned-evasion": en_passant.pinned_evasion,
    "en-passant-discovered-check": en_passant.discovered_check,
    "en-passant-gives-check": en_passant.gives_check,
    "en-passant-takes-blocker": en_passant.takes_blocker,
    "castling-through-attack": castling.through_attack,
    "castling-into-attack": castling.into_attack,
    "castling-out-of-check": castling.out_of_check,
    "castling-rook-attacked": castling.rook_attacked,
    "castling-gives-check": castling.gives_check,
    "castling-rook-captured": castling.rook_captured,
    "promotion-captures-checker": checks.promotion_captures_checker,
    "promotion-blocks-check": checks.promotion_blocks_check,
    "promotion-pinned": checks.promotion_pinned,
    "promotion-gives-check": checks.promotion_gives_check,
    "double-check": checks.double_check,
    "stalemate": checks.stalemate,
}


def motifs_for(rules: Rules) -> dict[str, Motif]:
    return MOTIFS | {"castling-rook-shield": castling.rook_shield} if rules.chess960 else MOTIFS
