"""The YAML files that users write, validated: specs, backends and known deviations."""
