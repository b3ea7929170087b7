"""What a reference runs on: differentiable NumPy (`np`), our helpers (`ref`), and a tape."""
