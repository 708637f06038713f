"""Actions to verdicts, with no I/O. Internal: programs import `tableside`."""
