# The release before the shipped one. Its float64 exp has the accuracy of float32, and its tanh gelu a NaN second derivative.
name: mlx-0.32.4
extends: mlx
requirements: ["mlx[cpu]==0.32.4"]
