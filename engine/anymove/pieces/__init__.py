"""Move generators turned into tables: tracks, men and armies."""
