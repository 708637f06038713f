import sys
from pathlib import Path

# `python -m` looks in the current folder first, where a user's own vision.py or click.py would be
# taken for ours. It stays only if Tableside itself is run from there.
if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parents[1]:
    del sys.path[0]

from tableside._cli import main

main(prog_name="tableside")
