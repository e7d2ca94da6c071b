"""Which legal move a piece of SAN means, and the shortest SAN for a legal move."""

from anymove.board.outcome import DRAW
from anymove.board.piece import COLORS, promoted_letter
from anymove.board.shape.bitboard import BIT
from anymove.board.shape.square import FILE_OF, RANK_OF, SQUARE_NAMES
from anymove.notation.san import CastlingSan, San, write_castling, write_drop, write_leg, write_san
from anymove.pieces.man import Man
from anymove.rules.moves.captures import legs_of, victims_of_leg
from anymove.rules.moves.castling import castling_pair
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.legs import split_legs
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, Targets, dropped, narrowed, steps


def san_of(
    state: State,
    targets: list[int],
    step: Step,
    after: State | None = None,
    replies: list[int] | None = None,
) -> str:
    """A caller that has the state `after` the move, and its `replies`, may hand them over."""
    referee = referee_of(state)
    san = _unmarked(state, targets, step) + _further_legs(state, step)
    san += _mark(after or referee.advance(state, *step), replies)
    for respell in referee.calls.write_san:
        san = respell(state, targets, step, san)
    return san


def _unmarked(state: State, targets: list[int], step: Step) -> str:
    index, destination, letter = step[0], step[1], split_legs(step[2])[0]
    if index >= len(state.ours):
        return write_drop(dropped(state, index).letter, destination)
    man, bit = state.ours[index], BIT[destination]
    gate = ""
    if letter and letter not in man.promotions:
        gate, letter = f"/{letter.upper()}", None
    if bit & state.us and (pair := castling_pair(state, step)):
        return write_castling(*pair) + (gate and gate + SQUARE_NAMES[man.square])
    rivals = 0
    for other, bitboard in zip(state.ours, targets, strict=False):
        if other.peers is man.peers and other is not man and bitboard & bit:
            rivals |= other.bit
    captures = bool(bit & state.them or victims_of_leg(state, step))
    return write_san(man.piece.letter, man.square, destination, letter, captures, rivals) + gate


def _further_legs(state: State, step: Step) -> str:
    if not (legs := split_legs(step[2])[1]):
        return ""
    moving = [*legs_of(state, step)][1:]
    text = "".join(
        write_leg(before.ours[leg[0]].piece.letter, *leg[1:], bool(victims_of_leg(before, leg)))
        for before, leg in moving
    )
    return text + "".join(write_leg("", square, None, False) for square, _ in legs[len(moving) :])


def _mark(after: State, replies: list[int] | None) -> str:
    """A win by a condition's own rule is marked like a mate."""
    referee = referee_of(after)
    is_check = bool(referee.checkers(after))
    if replies is None:
        if not (is_check or referee.calls.outcome):
            return ""
        replies = referee.targets(after)
    if type(replies) is Targets and replies.outcome and replies.outcome.result != DRAW:
        return "#"
    return ("+" if any(replies) else "#") if is_check else ""


def castling_steps(state: State, targets: list[int], san: CastlingSan) -> list[Step]:
    return [
        step
        for step in steps(state, narrowed(targets, [bitboard & state.us for bitboard in targets]))
        if (pair := castling_pair(state, step))
        and (write_castling(*pair), step[2]) == (san.side, san.gated)
        and san.file in (None, FILE_OF[state.ours[step[0]].square])
    ]


def matching_steps(state: State, targets: list[int], san: San) -> list[Step]:
    bit = BIT[san.destination]
    fitting = (
        bitboard & bit & (~state.us | man.bit) if bitboard & bit and _fits(man, san) else 0
        for man, bitboard in zip(state.ours, targets, strict=False)
    )
    found = list(steps(state, narrowed(targets, fitting)))
    exact = [step for step in found if step[2] == san.promotion]
    # A promotion must be written out, even where there is only one, or it counts as ambiguous.
    return exact if exact or san.promotion else found * 2


def promoting_steps(state: State, targets: list[int], san: San, text: str) -> list[Step]:
    """Where conditions spell a promotion as "+", it is one in any form, such as XBoard's "c7+"."""
    if not referee_of(state).calls.write_san or san.promotion or "+" not in text[1:]:
        return []
    found = matching_steps(state, targets, san._replace(promotion="+"))
    return [step for step in found if "=" not in san_of(state, targets, step)]


def loose_steps(state: State, targets: list[int], san: San, text: str) -> list[Step]:
    """What SAN may mean that fits no move: a pawn's move without its file, or castling as "Kg1"."""
    if text.startswith(SQUARE_NAMES[san.destination]):
        pawns = matching_steps(state, targets, san._replace(file=None))
        return [step for step in pawns if not victims_of_leg(state, step)]
    found = []
    for step in steps(state, narrowed(targets, [bitboard & state.us for bitboard in targets])):
        if (pair := castling_pair(state, step)) and step[2] == san.promotion:
            king = state.ours[step[0]]
            (plan,) = state.army.castlings[pair[0], BIT[pair[1]]]
            if king.square == pair[0] and plan.king_to == san.destination and _fits(king, san):
                found.append(step)
    return found


def letters_for(state: State, written: str | None) -> list[str | None]:
    """A letter, and those of the men that also go by it."""
    others = state.army.variant.other_letters
    return [written, *(letter for letter, other in others.items() if other == written)]


def renamed_steps(state: State, targets: list[int], san: San) -> list[Step]:
    """What SAN means if its men go by their other letters, as in "Hc3" or "Pc7=G"."""
    found = []
    for letter in letters_for(state, san.letter):
        found += matching_steps(state, targets, san._replace(letter=letter))
        for turn in "+-" if letter and san.promotion else "":
            if promoted_letter(letter or "", turn) in letters_for(state, san.promotion):
                found += matching_steps(state, targets, san._replace(letter=letter, promotion=turn))
    # Where one man may go there as it is, the others that would have to promote are no rivals.
    return found if san.promotion else [step for step in found if not step[2]] or found


def wxf_steps(state: State, targets: list[int], text: str) -> list[Step] | None:
    """None if the text is neither WXF nor Chinese."""
    from anymove.notation.eastern.wxf import parse_wxf

    if not (wxf := parse_wxf(text)):
        return None
    side, letters = (COLORS[state.turn], state.army.board), letters_for(state, wxf.letter)
    origins = wxf.origins([man.square for man in state.ours if man.piece.letter in letters], *side)
    squares = {index: man.square for index, man in enumerate(state.ours) if man.square in origins}
    return [
        step
        for step in steps(state, targets)
        if step[0] in squares and wxf.leads(squares[step[0]], step[1], *side)
    ]


def _fits(man: Man, san: San) -> bool:
    return (
        san.letter in (None, man.piece.letter)
        and san.file in (None, FILE_OF[man.square])
        and san.rank in (None, RANK_OF[man.square])
    )


def respelt_steps(state: State, targets: list[int], text: str) -> list[Step]:
    """The moves that conditions spell as `text`, or as that with another mark of check."""
    named = sum(BIT[at] for at in state.army.board.numbers if SQUARE_NAMES[at] in text) | state.us
    candidates = steps(state, narrowed(targets, [bitboard & named for bitboard in targets]))
    sans = {step: san_of(state, targets, step) for step in candidates}
    text = text.rstrip("!?")
    return [step for step, san in sans.items() if san == text] or [
        step for step, san in sans.items() if _bare(san) == _bare(text) and step[2] != "+"
    ]


def _bare(san: str) -> str:
    return san[:1] + san[1:].replace("+", "").replace("#", "")
