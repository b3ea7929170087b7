"""Plans a run, sends its jobs to workers, and turns their replies into verdicts."""
