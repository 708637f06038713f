"""What the players can ask of the scorekeeper. Each command gives the session that follows."""

from scorekeeper.games.lingo.commands import challenging, ending, seating, theming

COMMANDS = (
    *theming.COMMANDS,
    *challenging.COMMANDS,
    *seating.COMMANDS,
    *ending.COMMANDS,
)
