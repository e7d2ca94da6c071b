"""Every built-in variant, once, by family.

Those that Cute Chess referees are in Python, and the rest in the words of Fairy-Stockfish's .ini.
The name of such a file is the family of its sections.
"""
