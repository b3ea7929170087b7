name: my-framework
summary: HIPS autograd, which stands in for your framework.
adapter: adapter.py
# What bindings see, beside NumPy as `np`.
provides: [anp]
binding_folder: bindings
dtypes: [float64]
known: known.yaml
# For a framework that is not installed beside opconform. `opconform env create backend.yaml` then builds its environment.
# python: "3.11"
# requirements: [my-framework==1.0]
