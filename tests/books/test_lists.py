"""Files that are no PGN: lists of FENs, EPD, perft files and tables."""

import csv
import io
import json

import chess
import pytest

from anymove import AnymoveError, AnymoveWarning

pytestmark = pytest.mark.filterwarnings("error::anymove.AnymoveWarning")

FENS = ONE, TWO = ["4k3/8/8/8/8/8/8/4K2R w K - 0 1", "4k3/8/8/8/8/8/4P3/4K3 b - - 3 9"]
START = chess.STARTING_FEN


@pytest.mark.parametrize("mark", ["; endings", ";endings", "% endings", "# id,FEN"])
def test_epd_may_have_comments_anywhere(read, mark):
    assert read(f"{mark}\n{ONE}\n{mark}\n{TWO}") == FENS


@pytest.mark.parametrize("operand", [r'"a \"b; hmvc 7;\" c"', r'"5\" disk"', r'"C:\"', "1,2"])
def test_an_operand_may_hold_escaped_quotes_and_commas(read, operand):
    assert read(f'4k3/8/8/8/8/8/4P3/4K3 b - - hmvc 3; c0 {operand}; fmvn 9; id "x";') == [TWO]


@pytest.mark.parametrize(
    "text",
    [
        f"{START},20,400",
        f'"{START}", 20, "400",,',
        f"{START};20;400",
        f"{START}\t20\t400",
        f"sep=,\n{START},20,400\n,,",
        f"```csv\n{START},20,400\n```",
        "startpos,20,400 # known",
        "startpos ;D1 20 ;D2 400",
        f"Depth 2,FEN,D1\n400,{START},20",
    ],
)
def test_perft_counts_may_stand_in_a_row(records, text):
    assert [(each.position.fen(), each.counts) for each in records(text)] == [
        (START, {1: 20, 2: 400})
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "rows",
    [
        [["Id", "FEN", "Note"], ["a1", ONE, 'a, "b";\n\n# c'], ["", TWO, ""]],
        [["", "fen "], [0, ONE], ["", ""], ["", "fen "], [1, TWO]],
        [["#", "FEN"], ["#1", ONE], ["#2", TWO]],
        [["2024 puzzles", ""], [], ["Fen", "Rating"], [ONE, 1500], [TWO, 900]],
        [["FEN"], [ONE], [TWO]],
        [["eco", "pgn", "epd"], ["A00", "1. e4 {x}", ONE], ["A01", f'[FEN "{TWO}"]\n*', TWO]],
    ],
    ids=range(6),
)
def test_a_table_is_read_by_its_fen_column(read, rows, delimiter, quoting):
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    assert read(text.getvalue()) == FENS


REFUSED = [
    ("this is JSON", json.dumps([{"fen": ONE}], indent=2)),
    ("this is JSON", json.dumps({"positions": FENS}, indent=2)),
    ("this is JSON", json.dumps(FENS, indent=2)),
    ("no column headed FEN", "code\ttitle\na1\tFirst try"),
    ("no column headed FEN", f"00008,{ONE},1500\n00009,{TWO},900"),
    ("no column headed FEN", f"1\t{ONE}"),
    ('"0.35" after the FEN .* a column headed FEN', f"{ONE},0.35"),
    ("is no perft count", f'{ONE},20,"8,902"'),
    ('"#REF!" after the FEN is no perft count', f"{ONE},#REF!,400"),
    ("two columns are headed FEN", f"FEN,fen\n{ONE},{TWO}"),
    ("line 3: the FEN column is empty", f"id,FEN\na,{ONE}\nb"),
    ("line 2: a quote is left open", f'FEN,note\n{ONE},"a\n{TWO},b"\n'),
    ("line 2: .* has no placement", f"{ONE}\n;D1 15"),
]


@pytest.mark.parametrize(("cause", "text"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_the_real_cause(read, cause, text):
    with pytest.raises(AnymoveError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        f"Endings, by me\n{ONE}\n{TWO}",
        f"{ONE}\n8/8/8/8/8/8/8/8 w - -\n{TWO}",
        f"epd {ONE}\nperft 1 15\nid bad\nepd 8/8 w - -\nperft 1 2\nperft 2 3\nepd {TWO}",
        f"epd {ONE}\nepd {ONE}\nperft 1 many\nperft 2 3\nepd {TWO}",
        f"FEN,id\n{ONE},a\nnone,b\n{TWO},c",
    ],
    ids=range(5),
)
def test_one_bad_record_is_skipped_on_request(read, text):
    with pytest.raises(AnymoveError, match=r"line \d.*--skip-bad"):
        read(text)
    with pytest.warns(AnymoveWarning) as caught:
        assert read(text, skip_bad=True) == FENS
    first, total = (str(each.message) for each in caught)
    assert "book.txt, line" in first
    assert total.endswith("book.txt: skipped 1 of 3 records")


def test_ten_skipped_records_are_named_and_all_are_counted(read):
    with pytest.warns(AnymoveWarning) as caught:
        assert read(f"{ONE}\n" + "typo\n" * 25, skip_bad=True) == [ONE]
    assert len(caught) == 11
    assert "skipped 25 of 26" in str(caught[-1].message)


def test_skipping_everything_is_an_error(read):
    with pytest.warns(AnymoveWarning), pytest.raises(AnymoveError, match="every record is bad"):
        read("typo\nanother", skip_bad=True)
