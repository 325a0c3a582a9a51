"""The command line, and the only layer that prints.

`main` parses the arguments and calls `run` in the module named after the command. A data file
goes through `files` (text), `rows`, `header` and `table` (its layout), `cells` and `columns`
(numbers and labels), and `dataset` (examples).
"""
