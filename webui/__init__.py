"""The page. Views only ask the scorekeeper and render. Internal: programs import `tableside`."""
