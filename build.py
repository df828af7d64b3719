"""Build the bundled campaign into output/. Takes the flags of `hexfolio build`."""

import sys
from pathlib import Path

from hexfolio.cli import main

if __name__ == "__main__":
    main(["build", str(Path(__file__).parent), *sys.argv[1:]], prog_name="hexfolio")
