"""Expected values and their tolerances, from a spec's definition in float64."""
