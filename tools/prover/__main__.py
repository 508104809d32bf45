import sys

from tools.prover.command import main

if __name__ == "__main__":
    sys.exit(main())
