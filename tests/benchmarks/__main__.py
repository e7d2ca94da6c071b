"""Print the tables of docs/performance.md. Words on the command line pick sections by name."""

import json
import re
import shutil
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from timeit import repeat

import anymove
from tests.benchmarks.timing import best_of, conversation, peer, timed
from tests.support.command import ANYMOVE

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDGAME = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
FUNCTIONS = [
    f"--piece={s}=plain-{s}" for s in ("pawn", "knight", "bishop", "rook", "queen", "king")
]
# About 30,000 plies of each.
VARIANT_GAMES = {
    "3check": 300,
    "antichess": 400,
    "atomic": 300,
    "crazyhouse": 90,
    "horde": 150,
    "kingofthehill": 250,
    "racingkings": 150,
}
SLOWEST_GAMES = {
    "flipello10": 300,
    "janggi": 150,
    "spartan": 60,
    "gryphon": 450,
    "checkless": 100,
    "twokingssymmetric": 80,
    "shouse": 100,
    "petrified": 150,
}
_GAMES_BY_BACKEND = (50_000, "compiled"), (500, "python")
ROUNDS = 3
HELLO = "uci\n", "uciok"

python_chess = partial(peer, "on_python_chess")
cozy_chess = partial(peer, "on_cozy_chess")


def perft(depth, fen, backend, *more):
    return [ANYMOVE, "perft", depth, "--fen", fen, "--backend", backend, *more]


def play(count, backend, *more):
    options = "--seed", 1, "--backend", backend, "--format", "summary", "--json"
    return [ANYMOVE, "play", "-n", count, *options, *more]


def playouts(count, backend):
    return [ANYMOVE, "positions", "-n", count, "--seed", 1, "--backend", backend]


def debian(program):
    return shutil.which(program) or shutil.which(program, path="/usr/games")


def fairy_perft(program, variant, depth):
    script = f"setoption name UCI_Variant value {variant}\\nposition startpos\\ngo perft {depth}"
    return ["sh", "-c", f'printf "{script}\\n" | "$0"', program]


def warm_up():
    """Fill the kernel's cache on disk."""
    for command in perft(3, START, "compiled"), play(1, "compiled"), playouts(1, "compiled"):
        timed(command)


def nodes(run):
    """The total, as anymove and Stockfish or as MPerft print it."""
    return int(re.search(r"(?:Nodes searched|perft +\d+ ): +(\d+)", run.output)[1]), "nodes"


def plies(run):
    return json.loads(run.output)["plies"], "plies"


def compared(run):
    return sum(each["plies"] for each in json.loads(run.output)), "plies"


def fens(run):
    return len(run.output.splitlines()), "positions"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def race(work, rival, ours, theirs, amount, same=True, cores=1, rounds=ROUNDS):
    runs = best_of(rounds, partial(timed, ours, cores), partial(timed, theirs, cores))
    (our_amount, unit), (their_amount, _) = map(amount, runs)
    if same and our_amount != their_amount:
        sys.exit(f"{work}: anymove has {our_amount} {unit}, but {rival} has {their_amount}")
    rates = our_amount / runs[0].seconds, their_amount / runs[1].seconds
    shown = f"{float(f'{rates[0]:.3g}'):,.0f} {unit}/s"
    row(work, shown, rival, f"{rates[0] / rates[1]:.{2 if rates[0] > rates[1] / 5 else 3}f}")


def plain():
    for name, fen, depth in ("start", START, 5), ("Kiwipete", KIWIPETE, 4):
        ours, theirs = perft(depth, fen, "python"), python_chess("perft", depth, fen)
        race(f"Perft {depth}, {name}", "python-chess", ours, theirs, nodes)
    race(
        "Random games",
        "python-chess",
        play(3000, "python"),
        python_chess("games", 400),
        plies,
        False,
    )


def games_over_uci(count, rival, theirs):
    import chess

    exchanges, legal = [HELLO], []
    games = timed([ANYMOVE, "play", "-n", count, "--seed", 1, "--format", "jsonl"]).output
    for moves in (json.loads(line)["moves"] for line in games.splitlines()):
        board = chess.Board()
        for ply, move in enumerate(moves):
            if ply % 2:  # The engine has Black, and so two new moves in each command.
                exchanges.append(
                    (f"position startpos moves {' '.join(moves[:ply])}\ngo\n", "bestmove")
                )
                legal.append({move.uci() for move in board.legal_moves})
            board.push_uci(move)
    runs = best_of(ROUNDS, *(partial(conversation, e, exchanges) for e in ([ANYMOVE], theirs)))
    for run in runs:
        answers = [line.split()[1] for line in run.output.splitlines()[1:]]
        if not all(answer in moves for answer, moves in zip(answers, legal, strict=True)):
            sys.exit("an engine answered with an illegal move")
    ours = f"{len(legal) / runs[0].seconds:,.0f} moves/s"
    row(f"{count} games over UCI", ours, rival, f"{runs[1].seconds / runs[0].seconds:.2f}")


def uci():
    games_over_uci(30, "python-chess", peer("mover"))
    runs = best_of(30, *(partial(conversation, e, [HELLO]) for e in ([ANYMOVE], peer("mover"))))
    ours = f"{1000 * runs[0].seconds:.0f} ms"
    row("Start to `uciok`", ours, "python-chess", f"{runs[1].seconds / runs[0].seconds:.2f}")


def positions():
    for name, count in ("scatter", 8000), ("playout", 3000):
        ours = [ANYMOVE, "positions", name, "-n", count, "--seed", 1, "--backend", "python"]
        race(f"`{name}` positions", "python-chess", ours, python_chess(name, count), fens)


def compiled():
    if not find_spec("numba"):
        return row("Compiled", "needs the `[fast]` extra", "", "")
    warm_up()
    if stockfish := debian("stockfish"):
        theirs = [stockfish, "go perft 7"]
        ours = perft(7, START, "compiled", "--hash", 0)
        race("Perft 7, start, compiled, no table", "Stockfish", ours, theirs, nodes)
    else:
        row("Perft 7, start, compiled, no table", "needs `stockfish`", "", "")
    ours, theirs = play(200_000, "compiled"), python_chess("games", 400)
    race("Random games, compiled", "python-chess", ours, theirs, plies, False)
    ours, theirs = playouts(200_000, "compiled"), playouts(10_000, "python")
    return race("`playout` positions, compiled", "our plain path", ours, theirs, fens, False)


def mperft():
    if not (find_spec("numba") and (program := shutil.which("mperft"))):
        return row("Beside MPerft", "needs `mperft` and the `[fast]` extra", "", "")
    warm_up()
    for name, fen, depth, megabytes in (
        ("start", START, 7, 0),
        ("Kiwipete", KIWIPETE, 6, 0),
        ("start", START, 8, 256),
        ("Kiwipete", KIWIPETE, 6, 256),
    ):
        ours = perft(depth, fen, "compiled", "--hash", megabytes)
        theirs = [program, "-f", fen, "-d", depth, "-b", "-h", megabytes]
        table = f"{megabytes} MB table" if megabytes else "no table"
        race(f"Perft {depth}, {name}, compiled, {table}", "MPerft", ours, theirs, nodes)
    return None


def cozy():
    if not find_spec("cozy_chess"):
        return row("Beside cozy-chess-py", "needs `cozy-chess-py`", "", "")
    rival = "cozy-chess-py"
    race("Perft 5, start", rival, perft(5, START, "python"), cozy_chess("perft", 5, START), nodes)
    race("Random games", rival, play(1000, "python"), cozy_chess("games", 5000), plies, False)
    if find_spec("numba"):
        warm_up()
        ours, theirs = perft(6, START, "compiled", "--hash", 0), cozy_chess("perft", 6, START)
        race("Perft 6, start, compiled, no table", rival, ours, theirs, nodes)
        ours, theirs = play(100_000, "compiled"), cozy_chess("games", 5000)
        race("Random games, compiled", rival, ours, theirs, plies, False)
    return None


def pieces():
    for name, depth, swaps in (
        ("one function", 5, FUNCTIONS[3:4]),
        ("six functions", 4, FUNCTIONS),
        ("a mao as knight", 5, ["--piece=knight=mao"]),
        ("a cannon as rook", 5, ["--piece=rook=cannon"]),
    ):
        ours, theirs = perft(depth, START, "python", *swaps), python_chess("perft", depth, START)
        race(f"Perft {depth}, {name}", "python-chess", ours, theirs, nodes, "function" in name)
    ours, theirs = play(500, "python", FUNCTIONS[3]), python_chess("games", 200)
    race("Random games, one function", "python-chess", ours, theirs, plies, False)


def variants():
    for name, count in VARIANT_GAMES.items():
        ours, theirs = (
            play(3 * count, "python", "--variant", name),
            python_chess("games", count, name),
        )
        race(f"Random games, {name}", "chess.variant", ours, theirs, plies, False)


def conditions():
    plugin = "--plugin", Path(__file__).with_name("idle.py"), "--condition"
    for work, name, fen, depth in (
        ("start, a condition of data alone", "data", START, 5),
        ("Kiwipete, an idle `after_capture`", "idle", KIWIPETE, 4),
    ):
        chess = perft(depth, fen, "python")
        race(f"Perft {depth}, {work}", "our chess", [*chess, *plugin, name], chess, nodes)
    ours = [ANYMOVE, "perft", 5, "--variant", "capablanca", "--backend", "python"]
    race("Perft 5, capablanca", "our chess", ours, perft(5, START, "python"), nodes, False)


def boards():
    for variant, rival, game, count in (
        ("capablanca", "pyffish", "on_pyffish", 3),
        ("xiangqi", "pyffish", "on_pyffish", 3),
        ("shogi", "pyffish", "on_pyffish", 3),
        ("shogi", "python-shogi", "on_python_shogi", 10),
    ):
        if find_spec(rival.removeprefix("python-")):
            ours = play(100, "python", "--variant", variant, "--max-plies", 200)
            theirs = peer("on_other_boards", game, count, variant)
            race(f"Random games, {variant}", rival, ours, theirs, plies, False)
        else:
            row(f"Random games, {variant}", f"needs `{rival}`", "", "")


def legs():
    for variant, count in ("duck", 300), ("amazons", 500), ("checkers", 500):
        ours = play(count, "python", "--variant", variant)
        race(f"Random games, {variant}", "our chess", ours, play(1000, "python"), plies, False)


def compiled_data():
    if not (find_spec("numba") and (program := debian("fairy-stockfish"))):
        return row("Compiled variants", "needs `fairy-stockfish` and `[fast]`", "", "")
    warm_up()
    for variant, depth in ("losalamos", 8), ("chigorin", 6):
        ours = [ANYMOVE, "perft", depth, "--variant", variant, "--backend=compiled", "--hash=0"]
        theirs = fairy_perft(program, variant, depth)
        work = f"Perft {depth}, {variant}, compiled, no table"
        race(work, "Fairy-Stockfish", ours, theirs, nodes, rounds=1)
    for variant in "losalamos", "grid":
        ours, theirs = (play(n, way, "--variant", variant) for n, way in _GAMES_BY_BACKEND)
        race(f"Random games, {variant}, compiled", "our plain path", ours, theirs, plies, False)
    return None


def mailbox_perft():
    if not (find_spec("numba") and (program := debian("fairy-stockfish"))):
        return row("Perft on any board", "needs `fairy-stockfish` and `[fast]`", "", "")
    timed([ANYMOVE, "perft", 2, "--variant=shogi", "--backend=compiled"])
    for variant, depth in ("shogi", 6), ("xiangqi", 5), ("crazyhouse", 6), ("capablanca", 6):
        ours = [ANYMOVE, "perft", depth, "--variant", variant, "--backend=compiled"]
        theirs = fairy_perft(program, variant, depth)
        race(f"Perft {depth}, {variant}", "Fairy-Stockfish", ours, theirs, nodes, rounds=1)
    return None


def mailbox_games():
    if not all(map(find_spec, ["numba", "cshogi", "pyspiel"])):
        return row("Games on any board", "needs `[fast]`, `cshogi` and `open_spiel`", "", "")
    timed(play(1, "compiled", "--variant=shogi"))
    for variant, count, rival, game, their_count in (
        ("shogi", 15_000, "cshogi", "on_cshogi", 3000),
        ("xiangqi", 12_000, "OpenSpiel", "on_open_spiel", 600),
        ("crazyhouse", 15_000, "OpenSpiel", "on_open_spiel", 1000),
        ("antichess", 120_000, "OpenSpiel", "on_open_spiel", 10_000),
        ("flipello", 80_000, "OpenSpiel", "on_open_spiel", 6000),
    ):
        ours = play(count, "compiled", "--variant", variant)
        theirs = peer("on_other_boards", game, their_count, variant)
        race(f"Random games, {variant}", rival, ours, theirs, plies, False, rounds=1)
    both = [ANYMOVE, "compare", "capablanca", "crazyhouse", "--seed=1", "--json", "--backend"]
    ours, theirs = [*both, "compiled", "-n", 10_000], [*both, "python", "-n", 300]
    race("`compare` of two variants", "our plain path", ours, theirs, compared, False, rounds=1)
    return None


def slowest():
    for variant, count in SLOWEST_GAMES.items():
        ours = play(count, "python", "--variant", variant)
        race(f"Random games, {variant}", "our chess", ours, play(500, "python"), plies, False)


def rollouts():
    """One call among many, and so the only figure that is not for a whole process."""
    for variant in "chess", "shogi":
        start = anymove.load_rules(variant).position()
        calls = (
            partial(anymove.random_results, start, 100, seed=1, backend=backend)
            for backend in ("compiled", "python")
        )
        ours, theirs = (min(repeat(call, number=1, repeat=ROUNDS)) for call in calls)
        work = f"`random_results`, 100 games, {variant}"
        row(work, f"{1000 * ours:.0f} ms", "our plain path", f"{theirs / ours:.2f}")


def statistics():
    games = play(1000, "python")
    race("Random games, with `--detail`", "without it", [*games, "--detail"], games, plies)


def jobs():
    one = play(5000, "python")
    race("Random games, two jobs", "one job", [*one, "--jobs", 2], one, plies, cores=2)
    one = perft(6, ENDGAME, "python")
    race("Perft 6, endgame, two jobs", "one job", [*one, "--jobs", 2], one, nodes, cores=2)


def long_jobs():
    """One job takes half a minute or more."""
    one = perft(6, START, "python")
    race("Perft 6, start, two jobs", "one job", [*one, "--jobs", 2], one, nodes, cores=2, rounds=1)
    if not find_spec("numba"):
        return row("A long perft, two jobs", "needs the `[fast]` extra", "", "")
    warm_up()
    for name, fen, depth, megabytes in ("start", START, 8, 0), ("Kiwipete", KIWIPETE, 7, 256):
        one = perft(depth, fen, "compiled", "--hash", megabytes)
        table = f"{megabytes} MB table" if megabytes else "no table"
        work = f"Perft {depth}, {name}, compiled, {table}, two jobs"
        race(work, "one job", [*one, "--jobs", 2], one, nodes, cores=2, rounds=1)
    return None


def memory():
    """Too slow to run unasked: so many games take minutes in plain CPython."""
    for backend in ["python", *["compiled"] * bool(find_spec("numba"))]:
        for count in 3_000, 30_000:
            run = timed(play(count, backend))
            row(
                f"{count:,} games, {backend}",
                f"{run.megabytes:.0f} MB",
                f"{run.seconds:.1f} s",
                "",
            )


SECTIONS = {
    s.__name__: s
    for s in (
        plain,
        uci,
        positions,
        compiled,
        mperft,
        cozy,
        pieces,
        variants,
        conditions,
        boards,
        legs,
        slowest,
        compiled_data,
        mailbox_perft,
        mailbox_games,
        rollouts,
        statistics,
        jobs,
        long_jobs,
        memory,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    row("Work", "anymove", "Peer", "Ratio")
    row(*["---"] * 4)
    for name in sys.argv[1:] or list(SECTIONS)[:-1]:
        SECTIONS[name]()
