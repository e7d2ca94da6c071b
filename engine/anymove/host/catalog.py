"""Everything that the loaded plugins offer. Loading changes no rule; only selecting does."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from inspect import isroutine
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

import pluggy

from anymove.board.errors import (
    MOST_LISTED,
    OptionError,
    PluginError,
    quote,
    shorten,
    show,
    suggest,
)
from anymove.board.shape.board import USUAL
from anymove.board.variant import Variant
from anymove.conditions.contracts import is_list
from anymove.host import hooks
from anymove.host.contracts import (
    CONDITION,
    FILE_READER,
    KINDS,
    MOVE_GENERATOR,
    RESERVED,
    VARIANT,
    Kind,
    item_flaw,
)
from anymove.host.finding.discovery import (
    Candidate,
    anchor,
    installed_plugins,
    lines_of,
    named_plugin,
    suffix_of,
)
from anymove.host.hooks import DeferredVariant
from anymove.offers import caches
from anymove.offers.move_generator import BETZA, betza
from anymove.offers.offer import PLUGIN_FAULTS, Offer, Source, describe, fault, name_flaw

_NO_FAMILY = "Other"
_HOOK_NAMES = [kind.hook for kind in KINDS]
_MOST_OFFERS = 10_000


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """pluggy would inspect every name in a module, which shows in the time to start."""
        is_other = type(plugin) is ModuleType and not isroutine(vars(plugin).get(name))
        return None if is_other else super().parse_hookimpl_opts(plugin, name)


class Catalog:
    """The installed plugins and those named, which must be `anchor`ed.

    A broken installed plugin is set aside in `failures`. So is a named one unless `strict`.
    `files` has those of `named` that a plugin's `FileReader` has read.
    """

    def __init__(self, named: Iterable[str | ModuleType] = (), *, strict: bool = True) -> None:
        self.named = tuple(named)
        self.failures: list[PluginError] = []
        self.named_failures: list[PluginError] = []
        self.files: list[str] = []
        self._offers: dict[Kind, dict[str, Offer[Any]]] = {kind: {} for kind in KINDS}
        self._loaded: set[object] = set()
        self._manager = _Manager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        self._lock = threading.RLock()
        self._waiting = installed_plugins([hooks.PROJECT, *_HOOK_NAMES])
        installed = self._waiting.pop(hooks.PROJECT)
        ours = [each for each in installed if each.source.distribution == hooks.PROJECT]
        self._admit_installed(ours)
        if installed != ours or self.named:
            for kind in KINDS:  # Whether a name is taken is known only once all of ours are in.
                self._of(kind)
        self._admit_installed(installed[len(ours) :])
        for plugin in self.named:
            try:
                self._admit_named(plugin)
            except PluginError as error:
                if strict:
                    raise
                self.named_failures.append(error)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads the same plugins for itself."""
        return _load_once, (anchor(map(_importable, self.named)),)

    def offers(self, kind: Kind) -> list[Offer[Any]]:
        """This builds every deferred variant, and leaves out those that are refused."""
        offers = []
        for offer in self._of(kind).values():
            with suppress(PluginError):
                offers.append(_built(offer))
        return offers

    def names(self, kind: Kind) -> list[str]:
        names = (offer.item.name for offer in self._of(kind).values())
        return [name for name in names if not name_flaw(name)]

    def deferred(self) -> list[Offer[DeferredVariant]]:
        return [o for o in self._of(VARIANT).values() if isinstance(o.item, DeferredVariant)]

    def get(self, kind: Kind, wanted: object) -> Offer[Any] | None:
        """The offer with a name, in any letter case. An object of the kind stands for itself."""
        if isinstance(wanted, kind.type):
            return _offer_of(kind, wanted)
        if not isinstance(wanted, str):
            raise OptionError(
                f"a {kind.noun} is a name or a {kind.type.__name__}, not {show(wanted)}"
            )
        if kind is MOVE_GENERATOR and wanted[: len(BETZA)].lower() == BETZA:
            return _offer_of(kind, betza(wanted[len(BETZA) :]))
        offers = self._of(kind)
        aliases = ((a.lower(), o) for o in offers.values() for a in getattr(o.item, "aliases", ()))
        name = wanted.lower()
        offer = offers.get(name) or next((o for a, o in aliases if a == name), None)
        return offer and _built(offer)

    def find(self, kind: Kind, wanted: object) -> Offer[Any]:
        """Like `get`, but raises `OptionError` for an unknown name."""
        if offer := self.get(kind, wanted):
            return offer
        names = self.names(kind)
        overview = f'"anymove plugins" lists all {len(names)}' if len(names) > MOST_LISTED else ""
        advice = suggest(str(wanted), names, overview)
        raise OptionError(f"no {kind.noun} {quote(wanted)}; {advice}{self.failure_note()}")

    def families(self) -> dict[str, list[Offer[Any]]]:
        """The variants by the heading that each declares, both in the order of the alphabet."""
        families: dict[str, list[Offer[Any]]] = {}
        for offer in sorted(self.offers(VARIANT), key=lambda offer: offer.item.name.lower()):
            families.setdefault(str(offer.item.family or _NO_FAMILY), []).append(offer)
        return dict(sorted(families.items()))

    def describe(self, item: object, variant: Variant | None = None, *above: object) -> str:
        """Its own description, or else those of the conditions that it names, and its clauses."""
        if description := getattr(item, "description", ""):
            return str(description)
        variant = item if isinstance(item, Variant) else variant
        named = (*getattr(item, "conditions", ()), *getattr(item, "needs", ()))
        offers = (self.get(CONDITION, each) for each in named if each not in above)
        sentences = [self.describe(o.item, variant, *above, *named) for o in offers if o]
        sentences += [clause.sentence(variant) for clause in getattr(item, "clauses", ())]
        return " ".join(filter(None, sentences))

    def failure_note(self) -> str:
        """A missing name may be in a plugin that is broken."""
        if not self.failures:
            return ""
        return f" (it may be in one that failed to load: {self.failures[0]})"

    def _of(self, kind: Kind) -> dict[str, Offer[Any]]:
        """A GUI starts the engine for every game, so some plugins wait until they are wanted."""
        with self._lock:
            self._admit_installed(self._waiting.pop(kind.hook, ()))
        return self._offers[kind]

    def _admit_installed(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            try:
                self._admit(candidate)
            except PluginError as error:
                self.failures.append(error)

    def _admit_named(self, plugin: str | ModuleType) -> None:
        reader = self._offers[FILE_READER].get(suffix_of(plugin))
        if reader and isinstance(plugin, str):
            self._admit_file(reader, named_plugin(os.path.abspath(plugin)).source)
        else:
            self._admit(named_plugin(plugin))

    def _admit_file(self, reader: Offer[Any], source: Source) -> None:
        path, read = str(source.file), reader.item.read
        if (identity := os.path.normcase(os.path.realpath(path))) in self._loaded:
            return
        found = reader.call(USUAL, f" in {path}", lambda: [*read(path, lines_of(path))])
        if not is_list(found, Variant | DeferredVariant):
            raise reader.fault(f"gave {show(found)} in place of some variants", read)
        for item in found:
            key, offer = str(item.name).lower(), Offer(item, f"variant {quote(item.name)}", source)
            if (VARIANT, key) in RESERVED:  # Fairy-Stockfish keeps its own too.
                problem = f'"{key}" always means our own; to play this one, give it another name'
                self.failures.append(PluginError(f"{_place(path, item)}: {problem}"))
                continue
            # One bad variant leaves the file's others in use, and is refused when it is selected.
            if flaw := item_flaw(VARIANT, item) or _taken(self._offers[VARIANT].get(key), item):
                problem = f"{_place(path, item)}: {flaw}"
                offer = offer._replace(item=DeferredVariant(item.name, partial(_refuse, problem)))
            self._offers[VARIANT][key] = offer
        self._loaded.add(identity)
        self.files.append(path)

    def _admit(self, candidate: Candidate) -> None:
        """Take all of a plugin's offers, or none."""
        source = candidate.source
        try:
            module = candidate.load()
            source = source._replace(file=source.file or getattr(module, "__file__", None))
            identity = module
            if source.file and isinstance(module, ModuleType):
                identity = os.path.normcase(os.path.realpath(source.file))
            if identity in self._loaded:
                return
            offers = self._call_hooks(module, source)
        except PluginError:
            raise
        except PLUGIN_FAULTS as error:
            raise fault(source, f"failed to load: {describe(error)}", error) from error
        if not offers:
            problem = "offers nothing: no hook marked @anymove.hookimpl returns an item"
            raise fault(source, problem, next(_hooks_of(module), None))
        self._loaded.add(identity)
        for (kind, key), offer in offers.items():
            self._offers[kind][key] = offer
            if source.distribution != hooks.PROJECT:  # Ours keep theirs by board.
                caches.note(offer.item)

    def _call_hooks(self, module: object, source: Source) -> dict[tuple[Kind, str], Offer[Any]]:
        # A plugin is registered alone, so that every result and fault is known to be its own.
        manager = self._manager
        offers: dict[tuple[Kind, str], Offer[Any]] = {}
        try:
            _check_signatures(module, source)
            manager.register(module)
            self._check_hook_names(module, source)
            for kind in KINDS:
                for result in getattr(manager.hook, kind.hook)():
                    for item in _items(result, kind, source, getattr(module, kind.hook, None)):
                        offer = Offer(item, f'{kind.noun} "{item.name}"', source)
                        key = item.name.lower()
                        rival = offers.get((kind, key)) or self._offers[kind].get(key)
                        if rival and not _gives_way(kind, rival):
                            raise offer.fault(
                                f'has a duplicate name: plugin "{rival.source.name}" '
                                f"({rival.source.file}) already offers it"
                            )
                        offers[kind, key] = offer
        finally:
            if manager.is_registered(module):
                manager.unregister(module)
        return offers

    def _check_hook_names(self, module: object, source: Source) -> None:
        marked = [caller.name for caller in self._manager.get_hookcallers(module) or ()]
        for name in marked:
            if name not in _HOOK_NAMES:
                problem = f"there is no hook {quote(name)}; {suggest(name, _HOOK_NAMES)}"
                raise fault(source, problem, getattr(module, name, None))
        for name in _HOOK_NAMES:
            if name not in marked and hasattr(module, name):
                problem = f"{name} is not marked with @anymove.hookimpl"
                raise fault(source, problem, getattr(module, name))


def _hooks_of(module: object) -> Iterator[Any]:
    return (getattr(module, name) for name in _HOOK_NAMES if hasattr(module, name))


def _check_signatures(module: object, source: Source) -> None:
    for hook in _hooks_of(module):
        is_plain = isinstance(hook, FunctionType)
        if is_plain and hook.__code__.co_argcount > len(hook.__defaults__ or ()):
            raise fault(source, f"the hook {hook.__name__} must take no arguments", hook)


@lru_cache(maxsize=8)
def _load_once(named: tuple[str | ModuleType, ...]) -> Catalog:
    return Catalog(named)


def _importable(plugin: str | ModuleType) -> str:
    if isinstance(plugin, str):
        return plugin
    if plugin.__name__ == "__main__" or not (file := getattr(plugin, "__file__", None)):
        raise OptionError("several jobs need each plugin to be a file or module of its own")
    # As a loose file, a package's module would lose its relative imports.
    return plugin.__name__ if plugin.__package__ else str(file)


def _gives_way(kind: Kind, offer: Offer[Any]) -> bool:
    is_ours = offer.source.distribution == hooks.PROJECT
    return is_ours and (kind, offer.item.name) not in RESERVED


def _taken(rival: Offer[Any] | None, item: Variant | DeferredVariant) -> str | None:
    if not rival or _gives_way(VARIANT, rival):
        return None
    owner = rival.source.distribution or rival.source.file
    return f"{owner} already has a variant {quote(item.name)}; give this one another name"


def _place(path: str, item: object) -> str:
    return f"{path}, line {line}" if (line := getattr(item, "line", None)) else path


def _refuse(problem: str) -> Variant:
    raise PluginError(problem)


def _built(offer: Offer[Any]) -> Offer[Any]:
    if not isinstance(offer.item, DeferredVariant):
        return offer
    name, build, _ = offer.item
    variant = offer.call(USUAL, " in build", build)
    if not isinstance(variant, Variant) or variant.name != name:
        raise offer.fault(f"gave {show(variant)} in place of a Variant of its name in build", build)
    if flaw := item_flaw(VARIANT, variant):
        raise fault(offer.source, flaw)
    return offer._replace(item=variant)


def _offer_of(kind: Kind, item: Any) -> Offer[Any]:
    """An object that came by no hook, as from a notebook."""
    source = Source(shorten(str(item.name)))
    if flaw := item_flaw(kind, item):
        raise fault(source, flaw)
    caches.note(item)
    return Offer(item, f'{kind.noun} "{item.name}"', source)


def _items(result: Any, kind: Kind, source: Source, hook: object) -> list[Any]:
    wanted = kind.type.__name__
    types = Variant | DeferredVariant if kind is VARIANT else kind.type
    if isinstance(result, types | str) or not hasattr(result, "__iter__"):
        raise fault(source, f"{kind.hook} must return a list of {wanted}, not {show(result)}", hook)
    items = list(islice(result, _MOST_OFFERS))
    for item in items:
        if not isinstance(item, types):
            raise fault(source, f"{kind.hook} gave {show(item)} in place of a {wanted}", hook)
        if flaw := item_flaw(kind, item):
            raise fault(source, flaw, hook)
    return items
