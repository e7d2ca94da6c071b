"""Men that are royal only while they are few. `referee/royals.py` judges them, as it does kings."""

from dataclasses import KW_ONLY

from anymove.conditions.clause import Clause, Letters, Number, Switch
from anymove.conditions.words import Words, listed
from anymove.pieces.roles import LastRoyals


class LastRoyal(Clause):
    """`men` are royal while their side has at `most` so many. Spaces part kinds that are counted
    each by itself. With `together`, it is check too when all of them are attacked at once.

    >>> LastRoyal("q").sentence()
    "A side's last queen may not be left in check. While it has more, one may be captured."
    """

    men: Letters
    _: KW_ONLY
    most: Number = 1
    together: Switch = False

    def say(self, words: Words) -> str:
        last = "last" if self.most == 1 else f"last {self.most} of the kind"
        kinds = [f"{last} {words.men(kind)}" for kind in self.men.split()]
        text = f"A side's {listed(kinds, 'and')} may not be left in check."
        together = ", but no move may leave them all attacked" if self.together else ""
        return f"{text} While it has more, one may be captured{together}."

    @property
    def last_royals(self) -> LastRoyals:
        return LastRoyals(tuple(self.men.split()), self.most, self.together)
