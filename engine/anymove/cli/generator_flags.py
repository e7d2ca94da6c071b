"""A position generator's keyword parameters as flags of a command."""

import argparse
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path

from anymove.board.limits import MAX_COUNT, MAX_SEED, Limit
from anymove.cli.arguments import Parser
from anymove.host.catalog import Catalog
from anymove.host.hooks import PositionGenerator
from anymove.host.position_generators import Option, options_of
from anymove.host.selection import load_catalog
from anymove.offers.offer import Offer

_PREFIX = "generator option "


def peek(words: Sequence[str]) -> tuple[Catalog, str | None]:
    """Load the plugins and find `--from`, before the flags that they bring are known."""
    parser = Parser(prog="anymove", add_help=False, allow_abbrev=False)
    parser.add_argument("--plugin", action="append", default=[])
    parser.add_argument("--from", dest="generator")
    arguments = parser.parse_known_args(words)[0]
    return load_catalog(arguments.plugin), arguments.generator


def add_generator_flags(
    parser: Parser, offer: Offer[PositionGenerator], shared: Sequence[str] = ()
) -> None:
    """Add a flag for each option but the `shared` ones, which the command has already."""
    parser.hint = f" (the generator is {offer.item.name}; others have other options)"
    summary = inspect.getdoc(offer.item.prepare)
    group = parser.add_argument_group(f"the generator {offer.item.name}", summary)
    for option in options_of(offer):
        if option.name in shared:
            continue
        flag = "--" + option.name.replace("_", "-")
        form: dict[str, object] = {"type": _reader(flag, option), "metavar": option.name.upper()}
        if option.type is bool:
            form = {"action": argparse.BooleanOptionalAction if option.default else "store_true"}
        try:
            group.add_argument(
                flag,
                dest=_PREFIX + option.name,
                default=None,
                required=option.required,
                help=_help(option),
                **form,  # type: ignore[arg-type]
            )
        except argparse.ArgumentError:
            problem = f"has the option {flag}, which {parser.prog} keeps for itself"
            raise offer.fault(problem, offer.item.prepare) from None


def generator_options(arguments: argparse.Namespace) -> dict[str, object]:
    """The options that were given. The generator's own defaults stand for the rest."""
    return {
        name.removeprefix(_PREFIX): value
        for name, value in vars(arguments).items()
        if name.startswith(_PREFIX) and value is not None
    }


def _reader(flag: str, option: Option) -> Callable[[str], object]:
    if option.type is int:
        return Limit(flag, -MAX_COUNT, MAX_SEED).read
    return Path if option.type is Path else str


def _help(option: Option) -> str:
    has_default = option.type is not bool and option.default not in (None, "")
    default = f"(default: {option.default})" if has_default else ""
    return f"{option.help} {default}".strip().replace("%", "%%")
