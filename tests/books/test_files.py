import bz2
import gzip
import io
import lzma
import zipfile

import chess.pgn
import pytest

from anymove import AnymoveError, AnymoveWarning, Book, load_rules
from tests.books.games import after
from tests.support.outside import shared

FENS = ["4k3/8/8/8/8/8/8/4K2R w K - 0 1", "4k3/8/8/8/8/8/4P3/4K3 b - - 3 9"]
TEXT = "\n".join(FENS) + "\n"


SAVED = {
    **{
        name: TEXT.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "nul": TEXT.replace("\n", "\0\n"),
    "ctrl-z": TEXT + "\x1a",
    "no final newline": TEXT.strip(),
    "comments": b"# caf\xe9\n\n" + TEXT.replace("\n", "\n \n  # more\n").encode(),
    "joined files": f"\ufeff{FENS[0]}\n\ufeff{FENS[1]}\n",
    "latin-1 spaces": TEXT.replace(" ", "\u00a0").encode("latin-1"),
    "a rule of dashes in utf-16": ("# " + "=-" * 600 + "\n" + TEXT).encode("utf-16-be"),
    "an emoji across byte 1024": ("#" * 510 + "\U0001f600\n" + TEXT).encode("utf-16"),
    "long Cyrillic in utf-16": ("# " + "\u0448\u0430\u0445 " * 999 + "\n" + TEXT).encode(
        "utf-16-le"
    ),
    "long Chinese": "# " + "\u68cb\u8b5c" * 999 + "\n" + TEXT,
    "a dos name": "# Müller\n".encode("cp850") + TEXT.encode(),
    "crlf across a chunk": "#" * 65_535 + "\r\n" + TEXT,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, way):
    assert read(SAVED[way]) == FENS


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 *",
        "1.e4 e5 2.Nf3",
        "e4 e5 Nf3",
        "1 e4 e5 2 Nf3 1-0",
        "1. e2-e4 e7e5 2. Ng1-f3 1/2-1/2",
        "1. e4!? $1 {a\n\n[%clk 0:01] (} 1... e5 ; b {\n2. Nf3 +- *",
        "1. e4 {x} 1. ... e5 2. Nf3 N 0-1",
        "1. e4 (1. d4 d5 (1... f5 {)} *) 2. c4) e5 (1... c5) 2. Nf3 *",
        "% escaped\n1. e4 e5\n% 2. Ke2\n\n2. Nf3 * {afterwards}",
        '[Event "a \\"b\\" ]"] [Site "c "d" e"]\n1. e4 e5 2. Nf3 *',
        '[Site "C:\\"]\n\n\n[Variant "Standard"]\n\n\n\n1. e4 e5 2. Nf3',
        b'[White "M\xfcller"]\r\n\r\n1. e4 e5 2. Nf3 *\r\n',
        f'[FEN "{after("e4")}"]\n1... e5 2. Nf3 *',
        "1. e4 " + "(" * 1000 + ")" * 1000 + " e5 2. Nf3",
    ],
    ids=range(14),
)
def test_pgn_is_read_as_people_write_it(read, text):
    assert read(text) == [after("e4", "e5", "Nf3")]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n1. e4\n[Event "b"]\n1. d4',
        "1. e4 * 1. d4 *",
        "e2e4\nd2d4\n",
        "1. e4\n\n1. d4\n",
        f'[Event "a"]\n[FEN "{after("e4")}"]\n\n[Event "b"]\n\n1. d4 *',
    ],
    ids=range(5),
)
def test_games_are_told_apart_without_results_or_blank_lines(read, text):
    assert read(text) == [after("e4"), after("d4")]


@pytest.mark.parametrize("head", ["#" * 70_000, "# é"], ids=["ascii", "utf-8"])
def test_utf_8_and_windows_1252_may_follow_any_head(read, head):
    text = f"{head}\n".encode() + "1. e4 {Müller} ½-½\n".encode("cp1252") + "1. ♘f3 *".encode()
    assert read(text) == [after("e4"), after("Nf3")]


def test_castling_with_zeros_is_no_result(read):
    assert read(f'[FEN "{FENS[0]}"]\n1. 0-0 0-1') == [after("O-O", fen=FENS[0])]


def test_the_variant_tag_sets_chess960(read):
    text = '[Variant "Chess 960"]\n[FEN "4k3/8/8/8/8/8/8/1K3R2 w K - 0 1"]\n1. O-O'
    assert read(text) == ["4k3/8/8/8/8/8/8/5RK1 b - - 1 1"]


def test_a_variant_is_read_under_its_own_rules(read):
    fens = read('[Variant "Amazon"]\n1. Ac3', rules=load_rules("amazon"))
    assert fens == ["rnbakbnr/pppppppp/8/8/8/2A5/PPPPPPPP/RNB1KBNR b KQkq - 1 1"]


def zipped(content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("book.epd", content)
    return buffer.getvalue()


REFUSED = {
    "book.txt, line 4: rank 6 has 9 squares": TEXT + "\n4k3/8/9/8/8/8/8/4K3 w - -",
    'book.txt, line 2: illegal move "Ke3"': "1. e4 e5\n2. Ke3",
    "line 2: this comment is never closed": "1. e4\n{ e5\n*",
    "line 1: this comment is not closed before": '1. e4 {\n\n[Event "b"]\n1. d4 {} *',
    "line 1: this variation is never closed": '1. e4 (1. d4\n[Event "b"]',
    "line 1: .* closes no variation": "1. e4 ) e5",
    "line 1: .* is not a tag": "[Event oops]",
    'line 1: the game.s variant is "Atomic"': '[Variant "Atomic"]\n1. e4',
    "nested deeper than the limit": "1. e4 " + "(" * 1001,
    "line 3: the line is longer than the limit": TEXT + "x" * 2_000_000,
    "the game is longer than the limit": "1. e4 {" + "words\n" * 300_000,
    'line 1: a "perft" line needs': "perft 1 20",
    "this is JSON": '{"name": "8/8"}',
    "would not be played": f"{FENS[0]} moves e1e2;",
    "cut or damaged": (TEXT * 20).encode("utf-16")[:-1],
    "book.txt is empty": "",
    "holds no positions": "# nothing\n\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_place_and_cause(read, cause):
    with pytest.raises(AnymoveError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("pack", [zipped, gzip.compress, bz2.compress, lzma.compress])
def test_an_archive_is_to_be_unpacked(read, pack):
    with pytest.raises(AnymoveError, match="binary data; if it is an archive, unpack"):
        read(pack(TEXT.encode()))


def test_a_folder_and_a_missing_file_are_named_as_such(rules, tmp_path):
    with pytest.raises(AnymoveError, match="is a folder"):
        Book(rules, tmp_path)
    with pytest.raises(AnymoveError, match="no such file"):
        Book(rules, tmp_path / "nothing")


def test_warnings_name_their_line_and_do_not_flood(read):
    with pytest.warns(AnymoveWarning, match=r"book.txt, line \d+: dropped") as caught:
        read("4k3/8/8/8/8/8/8/4K3 w K -\n" * 500)
    assert len(caught) == 10


@pytest.mark.parametrize(
    "name",
    [
        "books/bratko-kopec.epd",
        "books/four-moves.epd",
        "books/chess960.epd",
        "suites/reachable.fen",
    ],
)
def test_public_books_are_read_as_the_oracle_reads_them(name):
    chess960 = "960" in name
    lines = shared(name).read_text().strip().splitlines()
    boards = [chess.Board(line.partition(";")[0], chess960=chess960) for line in lines]
    book = Book(load_rules(chess960=chess960), shared(name))
    assert [position.fen() for position in book] == [board.fen() for board in boards]


def test_a_public_pgn_book_is_read_as_the_oracle_reads_it(rules):
    with shared("books/two-moves.pgn").open() as file:
        ends = [game.end().board().fen() for game in iter(lambda: chess.pgn.read_game(file), None)]
    assert [position.fen() for position in Book(rules, shared("books/two-moves.pgn"))] == ends
