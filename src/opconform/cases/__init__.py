"""From a spec to its cases, and from a case to concrete arrays."""
