"""A move as other programs print it: e2e4, but also E2E4, e2-e4, Ng1xf3, a7a8=Q, n@e4 or O-O."""

import re

MOVE = re.compile(
    r"(?<![a-z0-9@-])(?:"
    r"[kqrbnp]?(?P<origin>[a-h][1-8])[-x]?(?P<destination>[a-h][1-8])"
    r"(?:[=/]?(?P<promotion>[a-z])|\((?P<bracketed>[qrbn])\))?"
    r"|(?P<dropped>[a-z])@(?P<square>[a-h][1-8])"
    r"|(?P<castling>O-O(?:-O)?|0-0(?:-0)?)"
    r")[+#]?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)


def uci_of(match: re.Match[str]) -> str:
    """Castling stays O-O or O-O-O, since only the position can tell its squares."""
    if match["origin"]:
        promotion = match["promotion"] or match["bracketed"] or ""
        return f"{match['origin']}{match['destination']}{promotion}".lower()
    if match["dropped"]:
        return f"{match['dropped'].upper()}@{match['square'].lower()}"
    return match["castling"].upper().replace("0", "O")
