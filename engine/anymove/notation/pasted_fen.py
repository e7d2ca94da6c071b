"""A FEN as people paste it: from an address bar, a chat message or a PGN tag."""

import re
from collections.abc import Callable
from functools import lru_cache

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.board.piece import PAWN, Piece
from anymove.board.setup import Setup
from anymove.board.shape.board import Board
from anymove.board.variant import Variant
from anymove.notation.eastern.sfen import SFEN, from_sfen
from anymove.notation.epd import Operation
from anymove.notation.fen import parse_fen, parse_record
from anymove.notation.lines import PADDING
from anymove.notation.named_rules import KEYS, Selected, check_names, read_variant_name

_CLEAN = re.compile(r"[A-Za-z0-9+*~]++/[^\s_%]++ [wb] [^\s;]++ [^\s;]")
_WRAPPERS = re.compile(
    r"""`++(?:(?:fen|text)\s)?([^`]*+)`++
      | \[\s*+FEN\s*+["“]([^"”]*+)["”]\s*+\]
      | ["“]([^"”]*+)["”] | ['\u2018]([^'\u2019]*+)['\u2019] | <([^>]*+)>
      | (?:position\s++|s?fen[\s:=]++)(.*)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_MOST_WRAPPERS = 4
_ADDRESS = re.compile(r"https?://|(?:\w++\.)++(?:org|com)/", re.IGNORECASE)
_PATH = re.compile(r"/(?:analysis|editor)/([^?#]+)", re.IGNORECASE)
_QUERY = re.compile(r"[?&](\w++)=([^&#]+)")
_LONG_DASH = re.compile(r"(?<= )[\u2013\u2014\u2212](?![^\s;])")
_STARTPOS = re.compile(r"startpos(?![^\s;])", re.IGNORECASE)
_SHORT = re.compile(r"((?:[^\s/;]++/){2,}+[^\s;]*+)(?:\s++([wbWB]))?\s*+(;.*)?")
_MOVES = r'([^";#]*?)\smoves(?![^\s;])([^";#]*+)(.*)'
_ENDINGS = "resign", "win", "draw"

Warn = Callable[[str], None]


def read_fen(
    text: str, rules: Selected, warn: Warn, is_condition: Callable[[str], object] = bool
) -> tuple[Setup, list[Operation]]:
    """A FEN or a line of EPD in any of its forms. One that names other rules is refused.

    A name that `is_condition` does not know is only warned of.

    >>> from anymove import load_rules
    >>> read_fen("https://lichess.org/editor/4k3/8/8/8/8/8/8/4K3_b", load_rules(), print)[0].turn
    <Color.BLACK: 1>
    """
    variant, features = _facts(rules)
    chess960 = False
    letters = "".join(variant.pieces)
    is_clean = text.isascii() and _CLEAN.match(text) and not variant.dialects
    if not is_clean and len(text) <= MAX_RECORD_BYTES:
        text = _unwrapped(text)
        if _ADDRESS.match(text):
            text, name = _split_address(text, letters, rules.board)
            if named := read_variant_name(name, variant, "the address's"):
                chess960 = named.chess960
                if named.is_orthodox:  # Such an editor serves to set up any variant.
                    warn(f"the address is for {name}, and its position is read as {variant.name}")
        text = _LONG_DASH.sub("-", _decoded(text))
        if "usi" in variant.dialects:
            text = _from_sfen(text, rules, warn)
        if "ucci" in variant.dialects:
            text = re.sub(r"^(\S++\s++)[rR](?![^\s;])", r"\1w", text)
        text = _completed(text, variant.start, warn)
    if "pockets" not in features:
        letters = letters.replace(variant.royal or "", "")  # So "KRK" is a label.
    setup, operations = parse_record(text, rules.board, features, letters)
    if (pockets := setup.pockets) and _could_be_a_rank(pockets, rules):
        setup = parse_record(text, None, features, letters)[0]
        if setup.pockets is None and "pockets" in features:
            problem = f"the FEN has one rank more than {variant.name}"
            raise NotationError(f"{problem}; if {quote(pockets)} is the pockets, use brackets")
    if setup.fields and setup.board != rules.board and re.fullmatch(SFEN, text):
        raise NotationError(f"this is no FEN of {variant.name}; for an SFEN, use --variant shogi")
    if variant.other_letters:
        setup = _with_own_letters(setup, variant)
    names = {}
    for opcode, operands in operations:
        if opcode.lower() in KEYS:
            names[opcode.lower()] = operands.partition("#")[0].strip('" ')
    if names:
        chess960 |= check_names(names, rules, warn, is_condition)
    return setup._replace(chess960=True) if chess960 else setup, operations


def split_moves(text: str, rules: Selected) -> tuple[str, list[str]]:
    """Shogi and xiangqi keep a game as the engine's command: a position, "moves", and those."""
    if _facts(rules)[0].dialects and (match := re.fullmatch(_MOVES, _unwrapped(text), re.DOTALL)):
        moves = match[2].split()
        if moves and moves[-1] in _ENDINGS:
            moves.pop()
        return f"{match[1]} {match[3]}".strip(), moves
    return text, []


def _could_be_a_rank(pockets: str, rules: Selected) -> bool:
    """Sites write pockets as one more rank, but only in games whose kings stay on the board."""
    variant, features = _facts(rules)
    is_usual = "pockets" in features and variant.royal and variant.royal not in pockets.lower()
    return len(pockets) == rules.board.files and not is_usual


def _from_sfen(text: str, rules: Selected, warn: Warn) -> str:
    """An SFEN as a FEN. Other text stays as it is."""
    sfen = re.match(SFEN, text)
    if sfen and sfen[1].count("/") < rules.board.ranks:  # One more rank is a FEN's pockets.
        return from_sfen(sfen[0]) + text[sfen.end() :]
    if (short := _SHORT.fullmatch(text)) and short[2] and "[" not in short[1]:
        if rules.dialect == "usi":
            return from_sfen(f"{short[1]} {short[2].lower()} -") + (short[3] or "")
        warn('read as a FEN, where "w" moves first; an SFEN needs its hands, if only "-"')
    if not sfen and (hands := re.fullmatch(r"[^\s[]++ [bw] (\S*[A-Za-z]\S*) [0-9]++", text)):
        raise NotationError(f'an SFEN has its hands as in "R2Pb", not {quote(hands[1])}')
    return text


def _with_own_letters(setup: Setup, variant: Variant) -> Setup:
    """A FEN spells a promoted man with a plus in any dialect."""
    others = variant.other_letters.items()
    own = {other: letter for letter, other in others if other not in variant.pieces}
    own = {other: letter for other, letter in own.items() if not letter.startswith("+")}
    men = {at: Piece(color, own.get(letter, letter)) for at, (color, letter) in setup.men.items()}
    own |= {other.upper(): letter.upper() for other, letter in own.items()}
    pockets = setup.pockets and "".join(own.get(symbol, symbol) for symbol in setup.pockets)
    return setup._replace(men=men, pockets=pockets)


@lru_cache(maxsize=1)  # `rules.variant` is a new copy each time, and a book asks at every line.
def _facts(rules: Selected) -> tuple[Variant, frozenset[str]]:
    """A game that starts with no right to castle and no pawn needs no fields for them."""
    start = parse_fen(rules.variant.start, None)
    letters = {man.letter for man in start.men.values()}
    has_rights = start.castling or start.pockets or PAWN in letters
    return rules.variant, rules.features - (set() if has_rights else {"castling", "en_passant"})


def _unwrapped(text: str) -> str:
    for _ in range(_MOST_WRAPPERS):
        text = text.strip(PADDING)
        if not (wrapped := _WRAPPERS.fullmatch(text)):
            break
        text = "".join(wrapped.groups(""))
    return text


def _split_address(address: str, letters: str, board: Board) -> tuple[str, str]:
    """Its FEN, and the name of its variant if it has one."""
    query = {key.lower(): value for key, value in _QUERY.findall(address)}
    path = match[1] if (match := _PATH.search(address)) else ""
    name, _, rest = path.partition("/")
    # The path may begin with the FEN's first rank, and that too can be a word of eight letters.
    is_rank = not name.lower().strip(f"{letters}0123456789~*.%") or path.count("/") < board.ranks
    if is_rank and "fen" not in query:
        name, rest = "", path
    if not (fen := query.get("fen", rest if "/" in rest else "")) or path.startswith("pgn/"):
        raise NotationError(f"the address {quote(address)} holds no FEN")
    if query.keys() & {"moves", "movelist", "pgn"}:
        raise NotationError(f"the address {quote(address)} has moves, which would not be played")
    return fen.replace(".", "%2B"), query.get("variant", name)  # pychess has "." for "+".


def _decoded(text: str) -> str:
    """Undo what an address does to spaces. Only the first word, since EPD may follow it."""
    from urllib.parse import unquote

    first, space, rest = text.partition(" ")
    # A plus may also be that of a counter or of a promoted man, if the spaces are spelt otherwise.
    if re.search(r"\+[wb](?:\+|$)", first) and not re.search(r"(?:[ _]|%20)[wb](?![a-z])", text):
        first = first.replace("+", " ")
    first = unquote(first)
    return (first.replace("_", " ") + space + rest).strip() if "/" in first else text


def _completed(text: str, start: str, warn: Warn) -> str:
    if word := _STARTPOS.match(text):
        return start + text[word.end() :]
    if short := _SHORT.fullmatch(text):
        board, side, operations = short.groups("")
        if not side:
            warn("the FEN gives only the board, so White is taken to be on move")
        return f"{board} {side or 'w'} - -{operations}"
    return text
