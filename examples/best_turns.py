"""Print the three best turns in some saved games.

python best_turns.py *.tableside-game
"""

import sys

import tableside

turns = [turn for file in sys.argv[1:] for turn in tableside.open_game(file).turns]
for turn in sorted(turns, key=lambda turn: turn.points or 0, reverse=True)[:3]:
    print(f"{turn.points} points: {turn.player} {turn.text}")
