"""The theme cards, and the judge that proposes which plays fit one."""
