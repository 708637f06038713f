"""The subcommands. Each imports what it needs only when run, so that `--help` is instant."""
