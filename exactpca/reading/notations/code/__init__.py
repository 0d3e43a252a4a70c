"""Code that builds a table, read by the rules of its language. None of it is ever run.

A cell stays text, for the grammar that reads every other cell. Only the calls that arrange cells
are known here, and any other call or argument is an error.
"""
