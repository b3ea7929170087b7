name: torch-compile
summary: PyTorch with each binding compiled by Inductor as one graph.
extends: torch
forms: [in_place]
options: {compile: true}
