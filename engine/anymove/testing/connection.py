"""Starting the other side of a check, and choosing the comparison that it allows."""

from contextlib import ExitStack, closing

from anymove.board.errors import OptionError
from anymove.rules.rules import Rules
from anymove.testing.case import Case, case_of
from anymove.testing.comparisons.bestmove import BestMoveComparison, NoSearchError
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.move_lists import MoveListComparison
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.options import Options
from anymove.testing.subjects.failures import FLUSH_HINT, HangError, SubjectError
from anymove.testing.subjects.function import Function, NamedFunction
from anymove.testing.subjects.perft_command import TRIAL_DEPTH, find_command
from anymove.testing.subjects.perft_table import counts_of
from anymove.testing.subjects.pipe import Pipe, read_answer
from anymove.testing.subjects.process import split_command
from anymove.testing.subjects.script import Script
from anymove.testing.subjects.spelling import spelling_of
from anymove.testing.subjects.uci_client import UciClient
from anymove.testing.swaps import with_swaps


def connect(rules: Rules, options: Options, cleanup: ExitStack) -> Comparison:
    """`cleanup` ends every process that this starts."""
    timeout = options.timeout
    if options.engine is not None:
        client = cleanup.enter_context(closing(UciClient(str(options.engine), rules, timeout)))
        cleanup.enter_context(client.spelling.errors())
        return _compare_engine(rules, client, options)
    cleanup.enter_context(spelling_of(rules).errors())
    if options.script is not None:
        rules, start, known = _trial(rules)
        script = Script(str(options.script), timeout, rules, start, known)
        return PerftComparison(script, options.depth, rules, start)
    if options.pipe is not None:
        pipe = Pipe(str(options.pipe), split_command(str(options.pipe)), timeout)
        return _compare_lists(rules, cleanup.enter_context(closing(pipe)))
    if isinstance(options.function, str):
        named = NamedFunction(options.function, timeout)
        return _compare_lists(rules, cleanup.enter_context(closing(named)))
    if options.function is not None:
        return _compare_lists(rules, Function(options.function))
    from anymove.testing.comparisons.oracle import OracleComparison

    return OracleComparison(rules)


def _compare_engine(rules: Rules, client: UciClient, options: Options) -> Comparison:
    client.start()
    if rules.chess960 and not client.plays_chess960:
        raise OptionError(f"{client.name} does not declare UCI_Chess960")
    rules, start, known = _trial(rules)
    if engine := find_command(client, options.perft_command, start, known):
        return PerftComparison(engine, options.depth, rules, start)
    try:
        return BestMoveComparison(client, start)
    except NoSearchError as error:
        lack = f"{client.name} answers none of the usual perft commands"
        raise OptionError(f"{lack}, and {error}") from None


def _compare_lists(rules: Rules, subject: Pipe | Function) -> Comparison:
    """One that fails even in the start position is not set up to be checked."""
    start = case_of(with_swaps(rules, ()).position())
    spelling = spelling_of(rules)
    try:
        first = read_answer(start.fen(), subject.answer(spelling.write(start.fen())), spelling)
    except SubjectError as error:
        is_buffered = isinstance(error, HangError) and isinstance(subject, Pipe)
        hint = FLUSH_HINT if is_buffered else ""
        for name in () if rules.dialect or hint else rules.variant.dialects:
            hint = f"\nIf it speaks {name.upper()}, add --dialect {name}."
        raise OptionError(f"{subject.name} did not answer {start}: it {error}{hint}") from None
    return MoveListComparison(subject, rules, first)


def _trial(rules: Rules) -> tuple[Rules, Case, dict[str, int]]:
    """The start position and its counts, without the swaps, which may spoil it."""
    rules = with_swaps(rules, ())
    position = rules.position()
    return rules, case_of(position), counts_of(position, TRIAL_DEPTH)
