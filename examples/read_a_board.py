"""Print a board's rows, and save the photo with its letters drawn on.

python read_a_board.py board.jpg drawn.png
"""

import sys

import tableside

reading = tableside.read_board(sys.argv[1])
print(*reading.rows, sep="\n")
reading.draw().save(sys.argv[2])
