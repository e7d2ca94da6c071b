"""Rules other than how a piece moves: conditions, their clauses, and combining them."""
