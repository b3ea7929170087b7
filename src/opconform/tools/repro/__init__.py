"""`opconform repro`: one row of a run, as a script that needs only NumPy and the framework."""
