"""What the players can ask of the scorekeeper. Each command gives the session that follows."""

from scorekeeper.games.lingo.commands import amending, challenging, ending, moving, seating, theming

COMMANDS = (
    *moving.COMMANDS,
    *amending.COMMANDS,
    *theming.COMMANDS,
    *challenging.COMMANDS,
    *seating.COMMANDS,
    *ending.COMMANDS,
)
