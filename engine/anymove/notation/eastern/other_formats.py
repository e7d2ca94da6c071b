"""The game files of shogi and xiangqi that anymove does not read, known so as to be named."""

from anymove.board.errors import FileError

_FOR_SHOGI = 'USI, as a line of "position startpos moves ..."'
# Each one's suffixes, what only its lines begin with, and the form to save it in.
_FORMATS = {
    "KIF": ((".kif", ".kifu"), ("#KIF", "手数--"), _FOR_SHOGI),
    "KI2": ((".ki2", ".ki2u"), ("▲", "☗"), _FOR_SHOGI),
    "CSA": ((".csa",), ("V2.", "N+", "P1-", "P1 *", "PI\n", "PI\r"), _FOR_SHOGI),
    "XQF": ((".xqf",), tuple(f"XQ{chr(version)}" for version in range(1, 32)), "PGN"),
}


def refuse_other_formats(name: str, head: bytes) -> None:
    """`head` is the file's first bytes. Shogi's files are as often in Shift JIS as in UTF-8."""
    is_pgn = b'"]' in head  # Its comments may hold anything.
    texts = [f"\n{head.decode(encoding, 'replace')}" for encoding in ("utf-8-sig", "cp932")]
    for kind, (suffixes, marks, instead) in _FORMATS.items():
        is_marked = any(f"\n{mark}" in text for mark in marks for text in texts)
        if name.lower().endswith(suffixes) or (is_marked and not is_pgn):
            raise FileError(f"{name} is {kind}, which anymove does not read; save it as {instead}")
