"""Files as positions: records, games in PGN, and the index of a book."""
