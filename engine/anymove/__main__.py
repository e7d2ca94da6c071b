"""`python -m anymove` is the same as `anymove`."""

import sys

from anymove.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
