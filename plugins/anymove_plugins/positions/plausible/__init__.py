"""A stand-in for drawing uniformly from all the positions that a game of chess can reach."""

from collections.abc import Callable

from anymove import OptionError, Position, PositionGenerator, Rng, Rules, hookimpl


def plausible(rules: Rules) -> Callable[[Rng], Position]:
    """Every position that passes some necessary tests of reachability is equally likely."""
    # Imported here, so that starting an engine does not pay for them.
    from anymove_plugins.positions.orthodoxy import require_orthodox
    from anymove_plugins.positions.plausible.candidates import Candidates
    from anymove_plugins.positions.plausible.history import is_plausible
    from anymove_plugins.positions.setups import with_colors_swapped

    require_orthodox(rules, "plausible")
    if rules.chess960:
        raise OptionError("plausible knows only the castling of orthodox chess, not --chess960")
    candidates = Candidates()

    def draw(rng: Rng) -> Position:
        while not ((setup := candidates.draw(rng)) and is_plausible(rules, setup)):
            pass
        return rules.position(with_colors_swapped(setup) if rng.below(2) else setup)

    return draw


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("plausible", plausible)]
