import sys

from minimax_lab.cli import main

sys.exit(main())
