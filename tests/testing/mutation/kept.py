from itertools import islice

from anymove.testing.cases.schedule import Schedule


class KeptSchedule(Schedule):
    """A seed has the same positions for every mutant, so they are built only once."""

    def __init__(self, rules, options, first=None):
        super().__init__(rules, options)
        self._first, self._kept = first, {}

    def stops(self, comparison):
        self.witnesses.clear()
        if (key := (type(comparison), comparison.sight)) not in self._kept:
            stops = list(islice(super().stops(comparison), self._first))
            self._kept[key] = stops, dict(self.witnesses)
        stops, witnesses = self._kept[key]
        self.witnesses.update(witnesses)
        return iter(stops)
