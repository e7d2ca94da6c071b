"""The faults that engine.c can be given, and the one report that each should get.

`source` is a public engine and the commit that mended such a fault there. The faults are our own
reading of those commits, and the right reports are model-labelled. Those with no source are further
faults of the same families.
"""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple


class Mutant(NamedTuple):
    """`report` is a pattern for the difference's kind, detail, generators and explanation."""

    switches: str
    source: str
    fault: str
    report: str

    def is_right(self, found):
        text = f"{found.kind}|{found.detail}|{' '.join(found.pieces)}|{found.explanation}"
        return bool(re.match(self.report, text, re.DOTALL))


def build(folder, compiler="cc"):
    program = Path(folder) / "mutant"
    source = Path(__file__).with_name("engine.c")
    subprocess.run([compiler, "-O1", "-o", program, source], check=True)
    return program


_TABLE = """
double-step-leaps; Calvin 759c786b; a double step leaps a man; moves.*"blocked path".pawn
one-en-passant; Laser a531915; only one of two pawns takes en passant; moves.en passant is missing
en-passant-on-a1; Ra 65b77ef; "no en passant" is square 0; moves.(en passant without|\\|pawn)
en-passant-uncovers; Blocky ca6a926; the victim still shields the king; moves.en passant that leaves
en-passant-answers-any-check; Megalodon 12564ff; as it says; moves.en passant that leaves
black-never-promotes; Megalodon 1fe0b5a; Black's last rank is White's; moves.promotion
four-queens; Laser 09b8434; each promotion is listed as a queen; moves.promotion
no-capturing-promotion; Ra bec31d4; a pawn cannot promote by capture; moves.promotion
king-takes-own; Megalodon d118917; the king steps on its own men; moves.a man takes its own side
checks-through-king; Megalodon b382c4f; checkers count through the enemy king; moves.an answer to
pins-through-king; Megalodon ee8094f; pins go through the enemy king; moves.*for pinned
pins-through-knight; Megalodon 60824c8; pins go through knights; moves.*for pinned
double-check-mates; Laser dceff96; no move escapes a double check; moves.an answer to check
double-check-is-single; Megalodon b168399; answering one of two checks will do; moves.*double check
double-step-never-blocks; Weiss dc6e8af; no double step answers a check; moves.an answer to check
harmless-pawns; Megalodon 52786b6; pawns attack nothing; moves.the king moves into check.king pawn
short-move-list; Megalodon 83fcc58; the move list holds 64; moves.moves go missing when
short-piece-lists; ; piece lists have no room for promoted men; moves.a man is lost
hangs-at-en-passant; ; an endless loop; hang
castles-out-of-check; Ra fbd208d; as it says; moves.castling out of check
castles-through-check; Ra e017e87; as it says; moves.castling through check
castling-ignores-attacks; Megalodon b92e944; no square is tested; moves.castling \\w+( of)? check
b-file-must-be-safe; Megalodon ceef6f8; an attack on b1 stops castling; moves.castling is missing
one-castling; Laser a655967; no long castling while short is legal; moves.castling is missing
any-right-will-do; Blocky b2c43f1; any right allows every castling; moves.castling without
captured-rook-keeps-right; Ra 1a4ddbb; as it says; moves.castling without
rook-takes-rook; Calvin 11574d4b; a move ends only one corner's right; moves.castling without the
castling-ends-all-rights; Megalodon f2ffc73; also the other side's; moves.castling is made wrongly
rook-ends-both-rights; Blocky f013133; a rook's move ends the other's too; moves.castling is missing
victim-stays; Laser 960c740; en passant captures nothing; moves.en passant is made wrongly
victim-stays totals; ; the same, with no rows; \\w+.en passant is made wrongly
en-passant-a-rank-off; chess.js 0b9ec18; a wrong square is marked; moves.en passant is missing
stale-en-passant; Megalodon d96e6b5; the square outlives its move; moves.en passant without
makes-only-queens; Megalodon 0be7e67; each promotes to a queen; moves.a promotion is made wrongly
unmake-victim; Calvin 4ea7affc; the en passant victim stays off; unmake.en passant is not
unmake-victim lazy; ; the same, in a lazy engine; unmake.en passant is not
unmake-capture; Calvin 570e91c2; the captured man stays off; unmake.a capture is not
unmake-rook; Blocky 6d26520; the rook stays castled; unmake.castling is not
unmake-rights; Ra ed2ec76; castling's rights stay lost; unmake.*the right to castling
unmake-en-passant-square; Ra 6bea084; the square stays lost; unmake.*the right to en passant
unmake-forgotten lazy; Rustic 8846b72; an illegal move stays made; unmake.an ordinary move
unmake-promotion; ; the new piece goes back for the pawn; unmake.a promotion is not
unmake-promotion-capture; ; what a promotion took stays off; unmake.a promotion with a capture is
unmake-king-square; ; the king's square stays moved; unmake.an ordinary move
hash key-lacks-rights; ; the key lacks the rights; count.*hold the castling rights
hash lasting-table key-lacks-rights; ; the same, in a table that is kept; count.*the castling rights
hash key-lacks-en-passant; Blocky 02e4966; the key lacks the square; count.*hold the en passant
hash key-lacks-promotion; Calvin 03fc202a; the key keeps the pawn; count.*a pawn has become
hash key-lacks-depth; ; an entry serves any depth; count.*hash table
fen-lacks-en-passant; Laser 875f4bf; the FEN's field is not read; moves.en passant is missing
dash-is-every-right; Megalodon a688152; "-" leaves all rights; moves.castling without
no-moves-after-fen; Megalodon f83db3d; moves after a FEN are not played; moves.it ignores the moves
no-moves-after-startpos; ; nor after startpos; game.it ignores the moves after "position startpos"
startpos-does-not-reset; Megalodon 71de777; the last position stays; game.it does not start afresh
short-buffer; Weiss 027d86d; a line has 256 bytes; game.it reads only the beginning
short-history; Laser 49d1f99; the 257th ply overflows an array; game.it cannot hold a long game
reads-any-man-as-castling; Laser e30d435; any move to g1 is read so; moves.*is made wrongly
reads-no-en-passant; Laser d2db2fe; it is read as a plain move; moves.en passant is made wrongly
reads-no-letter; Ra acb24e1; a promotion's letter is not read; moves.a promotion is made wrongly
perft-of-the-start; ; perft first resets the board; moves.its perft always counts the start
one-move-is-stalemate; Laser f794446; a lone legal move is not played; game.its bestmove
search-ignores-check; ; the search plays pseudo-legal moves; game.its bestmove
search-errs-once; ; an illegal bestmove that does not come again; game.it errs now and then
bestmove-lacks-letter; ; a promotion is printed without its piece; game.its bestmove
"""
MUTANTS = {
    row[0]: Mutant(*row)
    for line in _TABLE.strip().splitlines()
    for row in [[cell.strip() for cell in line.split(";")]]
}
SOUND = "", "lazy totals", "hash lasting-table"
