name: mlx
summary: MLX, eager, on the CPU.
adapter: adapter.py
provides: [mx, nn]
binding_folder: bindings
python: "3.11"
# On Linux the kernels come with the extra.
requirements: ["mlx[cpu]==0.32.*"]
dtypes: [float64, float32, float16, bfloat16]
known: known.yaml
