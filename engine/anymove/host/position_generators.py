"""Calling a position generator: its options, and its contract."""

import inspect
import os
import typing
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple

from anymove.board.errors import AnymoveError, OptionError, PluginError, quote, show, suggest
from anymove.board.rng import Rng
from anymove.board.shape.board import USUAL
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.hooks import PositionGenerator
from anymove.host.random_playout import Playout, random_playout
from anymove.host.selection import catalog_of
from anymove.notation.lines import is_pipe
from anymove.offers.offer import Offer
from anymove.rules.position import Position
from anymove.rules.rules import Rules

DEFAULT_GENERATOR = "playout"

Draw = Callable[[Rng], Position]

_OPTION_TYPES = (bool, int, str, Path)


class Option(NamedTuple):
    """A keyword parameter of `prepare`. Its help is the text in `Annotated[int, "..."]`."""

    name: str
    type: type
    default: object
    required: bool
    help: str


def options_of(offer: Offer[PositionGenerator]) -> list[Option]:
    options = []
    for parameter in _parameters(offer):
        is_variadic = parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
        if is_variadic or parameter.default is random_playout:
            continue
        required = parameter.default is parameter.empty
        default = None if required else parameter.default
        kind, help_text = _read_annotation(parameter.annotation, default)
        if kind not in _OPTION_TYPES:
            problem = f'has the option "{parameter.name}", which is no int, bool, str or Path'
            raise offer.fault(problem, offer.item.prepare)
        options.append(Option(parameter.name, kind, default, required, help_text))
    return options


def has_option(offer: Offer[PositionGenerator], name: str) -> bool:
    return any(option.name == name for option in options_of(offer))


def playout_parameters(offer: Offer[PositionGenerator]) -> list[str]:
    """The parameters by which a generator asks for `random_playout`."""
    return [each.name for each in _parameters(offer) if each.default is random_playout]


def _parameters(offer: Offer[PositionGenerator]) -> list[inspect.Parameter]:
    read = partial(inspect.signature, offer.item.prepare, eval_str=True)
    return list(offer.call(USUAL, " when its parameters were read", read).parameters.values())[1:]


def _read_annotation(annotation: Any, default: object) -> tuple[Any, str]:
    if annotation is inspect.Parameter.empty:
        return next((kind for kind in _OPTION_TYPES if isinstance(default, kind)), str), ""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return _read_annotation(arguments[0], default)[0], str(arguments[1])
    if origin in (UnionType, typing.Union):
        kinds = [kind for kind in arguments if kind is not NoneType]
        if len(kinds) == 1:
            return _read_annotation(kinds[0], default)
    return annotation, ""


def load_generator(
    rules: Rules,
    name: str | PositionGenerator,
    options: Mapping[str, object] | None = None,
    playout: Playout = random_playout,
) -> Draw:
    """Prepare the named generator. The result gives a `Position` or raises an `AnymoveError`."""
    offer = catalog_of(rules).find(POSITION_GENERATOR, name)
    arguments = _check_options(offer, options or {})
    arguments |= dict.fromkeys(playout_parameters(offer), playout)
    prepare = partial(offer.item.prepare, rules, **arguments)
    try:
        draw = offer.call(rules.board, "", prepare, passed=AnymoveError)
    except PluginError as error:
        if isinstance(error.__cause__, ValueError):  # The usual way to refuse an argument.
            raise OptionError(str(error)) from error.__cause__
        raise
    if not callable(draw):
        raise offer.fault(f"returned {show(draw)} in place of draw(rng)", offer.item.prepare)

    def checked_draw(rng: Rng) -> Position:
        position = offer.call(rules.board, "", draw, rng, passed=OptionError)
        if not isinstance(position, Position) or position.rules is not rules:
            raise offer.fault(f"drew {show(position)} in place of a Position of its rules", draw)
        return position

    return checked_draw


def reads_a_pipe(
    rules: Rules, name: str | PositionGenerator, options: Mapping[str, object]
) -> bool:
    """Whether a generator is given a path that a second process could not read as well."""
    arguments = _check_options(catalog_of(rules).find(POSITION_GENERATOR, name), options)
    return any(is_pipe(value) for value in arguments.values() if isinstance(value, Path))


def _check_options(
    offer: Offer[PositionGenerator], given: Mapping[str, object]
) -> dict[str, object]:
    known = {option.name: option for option in options_of(offer)}
    arguments: dict[str, object] = {}
    for name, value in given.items():
        if name not in known:
            raise OptionError(f"{offer.label} has no option {quote(name)}; {suggest(name, known)}")
        kind = known[name].type
        if value is None:
            continue
        if kind is Path and isinstance(value, str | os.PathLike):
            arguments[name] = Path(value)
        elif type(value) is kind:
            arguments[name] = value
        elif kind is str and type(value) is int:  # Such as plies=20, for "N or MIN-MAX".
            arguments[name] = str(value)
        else:
            raise OptionError(
                f'the option "{name}" of {offer.label} must be {kind.__name__}, not {show(value)}'
            )
    for option in known.values():
        if option.required and option.name not in arguments:
            raise OptionError(f'{offer.label} needs the option "{option.name}"')
    return arguments
