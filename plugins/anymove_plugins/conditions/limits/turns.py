"""Games in which a side makes several moves in a turn."""

from anymove import Condition, Extinct, Turns, hookimpl


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("marseillais", clauses=[Turns(white=2, black=2, first=1, each_in_passing=True)]),
        Condition("progressive", clauses=[Turns(growth=1)]),
        Condition(
            "monster",
            description="White makes two moves a turn. There is no check: taking the king wins.",
            needs=["no-check"],
            clauses=[Turns(white=2), Extinct("k", ending="king-captured")],
        ),
    ]
