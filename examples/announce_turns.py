"""Say each move and foul of a game of Loony Lingo, from a camera's number or a video.

python announce_turns.py 0 Ann Bob
"""

import sys

import tableside

source, *players = sys.argv[1:]
for event in tableside.watch(source, game="lingo", players=players):
    if event.kind == "move":
        print(f"{event.player} {event.text}: {event.scores}")
    elif event.kind == "foul":
        print(f"Foul by {event.player}! {event.text}")
