"""What a seed gives in a release, as digests. These are the only expected values of our own making.

To pin something new, add it here, install the release, and run `python -m tests.release.pins`.
That adds the missing digests to pins.json, and never changes one.
"""

import hashlib
import json
import re
import shlex
from functools import partial
from pathlib import Path

import anymove
from anymove.host.selection import load_catalog, select_rules
from tests.release.names import PARTS, WHOLE_GAMES
from tests.support.client import Client
from tests.support.command import run
from tests.web.serving import watching

FILE = Path(__file__).with_name("pins.json")

VARIANTS = "chess", "geometric", "hoppelpoppel", "newzealand", "amazon", "almost", "knightmate"
FAIRIES = "camel zebra nightrider amazon chancellor archbishop grasshopper knibis rookni"
COMMANDS = [
    *(
        f"play -n 4 --seed 1 --variant {variant} --picker {picker}"
        for variant in VARIANTS
        for picker in ("uniform", "piece-first")
    ),
    *(f"play -n 2 --seed 2 --piece queen={name} --format jsonl" for name in FAIRIES.split()),
    "play -n 2 --seed 2 --piece pawn=plain-pawn --piece king=plain-king --max-plies 90",
    "play -n 9 --seed 18446744073709551615 --start 1000 --claim-draws --format jsonl",
    "play -n 9 --seed 3 --from chess960 --double",
    "play -n 3 --seed 3 --from chess960 --variant almost",
    "play -n 60 --seed 3 --from tricky --chess960 --max-plies 4 --format jsonl",
    "play -n 40 --seed 4 --format summary --json",
    "play -n 5 --seed 5 --book - --max-plies 20",
    *(
        f"positions {generator} -n 20 --seed 6"
        for generator in ("playout", "scatter", "chess960", "tricky", "plausible")
    ),
    "positions playout -n 9 --seed 7 --book - --plies 3 --format epd",
    "positions playout -n 20 --seed 7 --plies 1 --unique --format jsonl",
    "positions playout -n 9 --seed 7 --variant knightmate --where quiet",
    "positions scatter -n 9 --seed 7 --men 3-12 --turn b --where check",
    "positions scatter -n 5 --seed 7 --material KRvK --where mate-in-one",
    "positions scatter -n 9 --seed 7 --variant geometric",
    "positions scatter -n 9 --seed 7 --piece knight=camel",
    "positions tricky -n 20 --seed 7 --chess960 --motif castling",
    "'genfens 9 seed 8 book None' quit",
    "play -n 2 --seed 13 --piece white.knight=mao --piece black.rook=cannon --format jsonl",
    "play -n 2 --seed 13 --piece bishop=betza:mFcpRnN --black-picker piece-first",
    "play -n 3 --seed 13 --variant fischerandom --from chess960 --condition atomic",
    "play -n 3 --seed 13 --variant loop --condition 3check --picker piece-first --format jsonl",
    "positions playout -n 9 --seed 13 --variant crazyhouse --format epd",
]
BOOK = "1. e4 e5 *\n1. d4 d5 2. c4 *\n1. Nf3 *\n"
# The release did not write these keys of JSON Lines and operations of EPD.
NAMES_OF_RULES = re.compile(r', "(variant|conditions|pieces)": "[^"]*"|(?<=;) variant "[^"]*";')

# Answers may gain keys, so only these are pinned.
POSITION_KEYS = "fen", "turn", "number", "men", "moves", "waiting", "check", "outcome"
MOVE_KEYS = "uci", "san", "shifts", "captured", "promotion"
LEGEND_KEYS = "slot", "generator", "fairy"


def command(line):
    output = run(*shlex.split(line), stdin=BOOK if "--book" in line else "").stdout
    return NAMES_OF_RULES.sub("", output)


def uci_games(**options):
    with Client() as client:
        client.set(Seed=9, **options)
        return [client.game(120) for _ in range(2)]


def web_game(generator=None, **game):
    def only(keys, answer):
        return {key: answer[key] for key in keys}

    with watching() as client:
        begun = client.ask("start", generator=generator, **game)
        legend = {letter: only(LEGEND_KEYS, entry) for letter, entry in begun["legend"].items()}
        seen = [begun["start"], legend, only(POSITION_KEYS, begun["position"])]
        game.update(fen=begun["start"], moves=[])
        while len(game["moves"]) < 120 and not seen[-1]["outcome"]:
            answer = client.ask("move", **game)
            game["moves"].append(answer["move"]["uci"])
            seen += only(MOVE_KEYS, answer["move"]), only(POSITION_KEYS, answer["position"])
        return [*seen, client.ask("pgn", **game)["pgn"]]


def library():
    rules, rng, cards = anymove.load_rules(), anymove.Rng(10), list(range(52))
    rng.shuffle(cards)
    return [
        [*cards, rng.below(10**30), rng.choice("abcdefgh")],
        [game.pgn() for game in anymove.random_games(rules, count=3, seed=10)],
        [position.fen() for position in anymove.random_positions(rules, count=9, seed=10)],
    ]


def with_conditions():
    """The variants that came after the first release."""
    catalog = load_catalog()
    games = (
        next(anymove.random_games(select_rules(catalog, name), seed=12, max_plies=80))
        for name in WHOLE_GAMES
    )
    # PGN now names a dropped pawn, and so its lines break elsewhere.
    return [game.pgn().replace("P@", "@").split() for game in games]


def whole_games(variant, *conditions, count=2):
    rules = select_rules(load_catalog(), variant, conditions=conditions)
    seen = []
    for game in anymove.random_games(rules, count=count, seed=14, max_plies=700):
        position = game.start
        for move in game.moves:
            seen.append(position.san(move))
            position = position.play(move)
        seen += position.fen(), game.result, game.termination
    return seen


def scattered(*variants):
    catalog = load_catalog()
    return [
        position.fen()
        for rules in (select_rules(catalog, name) for name in variants)
        for position in anymove.random_positions(rules, "scatter", count=4, seed=15, men="6-12")
    ]


SUBJECTS = {f"anymove {line}": partial(command, line) for line in COMMANDS} | {
    "uci": uci_games,
    "uci, piece-first": partial(uci_games, Picker="piece-first", Ponder="true"),
    "uci, knightmate": partial(uci_games, UCI_Variant="knightmate", UCI_Chess960="true"),
    "web": partial(web_game, seed=11),
    "web, Chess960": partial(web_game, seed=11, index=2, chess960=True, pieces={"n": "camel"}),
    "web, tricky": partial(web_game, "tricky", seed=12),
    "library": library,
    "variants with conditions": with_conditions,
    "uci, crazyhouse": partial(uci_games, UCI_Variant="crazyhouse", Conditions="kingofthehill"),
    "web, atomic": partial(web_game, seed=11, variant="atomic", conditions=["3check"]),
    "scatter in variants": partial(scattered, "atomic", "horde", "antichess", "crazyhouse", "grid"),
    **{f"games of {name}": partial(whole_games, name) for name in WHOLE_GAMES},
    **{f"chess with {name}": partial(whole_games, "chess", name, count=1) for name in PARTS},
}


def digest(name):
    result = SUBJECTS[name]()
    assert result
    return hashlib.sha256(json.dumps(result).encode()).hexdigest()[:16]


def recorded():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    pins = recorded()
    pins |= {name: digest(name) for name in SUBJECTS if name not in pins}
    FILE.write_text(json.dumps(pins, indent=2) + "\n")
