"""Files that are no PGN: lists of FENs, EPD, perft files and tables."""

import csv
import io
import json

import chess
import pytest

from anymove import AnymoveError, AnymoveWarning, load_rules
from tests.support.command import run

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
        f"Perft results, 12/03/2024\n\n{START} ;D1 20 ;D2 400\nTotal: 420 nodes",
        f"*** My suite ***\n*****\n{START} ;D1 20 ;D2 400",
        f"My suite,,\n{START},20.0,400.0\nTotal,20,400",
        f"Name;FEN;D1;D2\nstart;{START};20,00;400,00\nGrand total;;20,00;400,00",
        f"Depth 2,FEN,D1\n400,{START},20",
        f"[My suite]\nby me\n{START} ;D1 20 ;D2 400",
        f"Suite {{draft}}\nFEN,Perft(1),Perft(2)\n{START},20,400",
        f"| FEN | D1 | D2 |\n|:--|--:|---|\n| {START} | 20 | 400 |",
        'Name,FEN,D1,D2\n"Sum of\nall, fears",startpos,20,400',
        "Name,FEN,D1,D2\nMean trap,startpos,20,400\nMean,,20,400",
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
        [["Note", "FEN"], ["two\nlines", ONE], ["x" * 200_000, TWO]],
        [["FEN"], [ONE], [TWO]],
        [["eco", "pgn", "epd"], ["A00", "1. e4 {x}", ONE], ["A01", f'[FEN "{TWO}"]\n*', TWO]],
    ],
    ids=range(7),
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
    ('"1.19E.08", which a spreadsheet has rounded', f"FEN,D6\n{START},1.19E+08"),
    ('"1,19E.08", which a spreadsheet has rounded', f"{START};20;1,19E+08"),
    ('"20.000", which may be thousands or decimals', f"FEN,D1\n{START},20.000"),
    ('"902" is under no column', f"FEN,D2,D3\n{START},400,8,902"),
    ('"#REF!", no whole number', f"FEN,D1\n{START},#REF!"),
    ('"2.05E.01", no whole number', f"FEN,D1\n{START},2.05E+01"),
    ('"20.5", no whole number', f"FEN,D1\n{START},20.5"),
    ('"1,19,7", no whole number', f"{START} ;D1 1,19,7"),
    ('line 2: the count at depth 1 is "x"', f"epd {START}\nperft 1 x"),
    ("no column headed FEN", f"Board,D2,D3\n{START},400,8902"),
    ("line 1: rank 8 has 9 squares", f"4k4/8/8/8/8/8/8/4K3 w - -\n{ONE}"),
    ("line 1: the address .* holds no FEN", f"https://lichess.org/abcd\n{ONE}"),
    ('line 1: .*"e9"', "1. e9 e5\n1. e4 e5"),
    ("line 2: a cell is longer than the limit", f'FEN,note\n{ONE},"' + "words\n" * 200_000),
    ('line 2: this is no JSON object with a "fen"', json.dumps({"fen": ONE}) + "\n[1]"),
    ('illegal move "e1e3"', json.dumps({"fen": ONE, "moves": ["e1e3"], "result": "*"})),
    ('"#REF!" after the FEN is no perft count', f"{ONE},#REF!,400"),
    ('line 2: chess960 must be true or false, not "WAHR"', f"FEN,Chess960\n{ONE},WAHR"),
    ("line 1: .*needs ranks", f"{ONE.replace('/', '.')}\n{TWO}"),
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
        f"{ONE}\nEndings, by me\n{TWO}",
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


@pytest.mark.parametrize(
    "count",
    [
        "4,865,609",
        "4.865.609",
        "4 865 609",
        "4\u202f865\u202f609",
        "4'865'609",
        "4,865,609.00",
        "4.865609E+06",
    ],
)
def test_a_count_may_have_its_thousands_apart(records, count):
    for text in f'FEN,D5\n{START},"{count}"', f"{START} ;D5 {count}", f'{START},,,,,"{count}"':
        assert records(text)[0].counts == {5: 4_865_609}


NAMING = ["{};variant {}", '{} variant "{}"; id "x";', "FEN,Variant\n{},{}"]


@pytest.mark.parametrize("form", [*NAMING, '{{"fen": "{}", "variant": "{}"}}'])
def test_a_position_that_names_its_variant_is_read_under_no_other(read, rules, form):
    atomic = load_rules("atomic")
    assert read(form.format(ONE, "Atomic"), rules=atomic) == [ONE]
    assert read(form.format(ONE, "standard")) == [ONE]
    for name, selected in ("atomic", rules), ("chess", atomic):
        with pytest.raises(AnymoveError, match=f'variant is "{name}", but .* see --variant'):
            read(form.format(ONE, name), rules=selected)
    shuffled = "4k3/8/8/8/8/8/8/1K3R2 w K - 0 1"
    assert read(form.format(shuffled, "atomic960"), rules=atomic) == [shuffled]


@pytest.mark.parametrize("value", ["true", '"True"', "1"])
def test_json_may_say_chess960_in_several_ways(records, value):
    assert records(f'{{"fen": "{ONE}", "chess960": {value}}}')[0].position.chess960


def test_our_own_json_lines_are_a_book(read):
    text = run("play", "-n", 3, "--max-plies", 30, "--from", "chess960", "--format", "jsonl").stdout
    ends = []
    for game in map(json.loads, text.splitlines()):
        board = chess.Board(game["fen"], chess960=True)
        for move in game["moves"]:
            board.push_uci(move)
        ends.append(board.fen())
    assert read(text) == read(f"// Exported today\n{text}") == ends
    assert read(json.dumps({"fen": ONE, "moves": ["e1e2"]})) == [ONE]  # Perhaps its legal moves.
