"""The kernel for any board, with pockets and clauses. It reads all rules from one record."""
