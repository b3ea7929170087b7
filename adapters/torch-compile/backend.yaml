name: torch-compile
summary: PyTorch with each binding compiled by Inductor as one graph.
extends: torch
options: {compile: true}
