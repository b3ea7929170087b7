"""Runs inside a backend's interpreter: Python 3.8 or later, the standard library and NumPy only."""
