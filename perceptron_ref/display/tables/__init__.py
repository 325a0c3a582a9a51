"""A traced run as a table. Start at `table`."""
