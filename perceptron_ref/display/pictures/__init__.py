"""Pictures, a file for each. They share `chart`, `models`, `plane`, `regions` and `svg`."""
