"""Positions built around what move generators get wrong."""

from collections.abc import Callable
from typing import Annotated

from anymove import OptionError, Position, PositionGenerator, Rng, Rules, hookimpl


def tricky(
    rules: Rules,
    motif: Annotated[str | None, "one motif, or a family such as en-passant or castling"] = None,
) -> Callable[[Rng], Position]:
    """Pins, checks and attacks around en passant, castling and promotion; double checks and
    stalemates. Each motif is equally likely, for either colour, among other men."""
    # Imported here, so that starting an engine does not pay for them.
    from anymove_plugins.positions.orthodoxy import require_orthodox
    from anymove_plugins.positions.tricky.motifs import motifs_for
    from anymove_plugins.positions.tricky.scheme import realise

    require_orthodox(rules, "tricky")
    known = motifs_for(rules)
    names = [name for name in known if motif is None or f"-{motif}-" in f"-{name}-"]
    if not names:
        raise OptionError(f"no motif {str(motif)[:40]!r}; choose from {', '.join(known)}")
    return lambda rng: realise(rules, known[rng.choice(names)], rng)


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("tricky", tricky)]
