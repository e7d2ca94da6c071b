"""Text to and from plain values: FEN, EPD, SAN, PGN and diagrams."""
