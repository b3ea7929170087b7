"""Clients of the runner."""
