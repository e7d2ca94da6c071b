"""Games that are won with a row of one's own men: along a rank, a file or a diagonal."""

from anymove import Condition, DropPlace, NoMove, Row, hookimpl


def in_a_row(name: str, row: Row) -> Condition:
    return Condition(name, needs=["mate-notation"], clauses=[row, NoMove("draw")])


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        in_a_row("three-in-a-row", Row(3)),
        in_a_row("four-in-a-row", Row(4)),
        in_a_row("five-in-a-row", Row(5)),
        in_a_row("exactly-five", Row(5, shape="exact")),
        Condition("gravity", clauses=[DropPlace("gravity")]),
    ]
