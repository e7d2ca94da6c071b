"""The notations of shogi and xiangqi."""
