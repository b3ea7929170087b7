"""Checks an adapter's contract with calls that use no op, but only Python's + and *."""
