"""The command line, and the only layer that prints.

`main` parses the arguments and calls `run` in the module named after the command.
"""
