name: audit-mutants
summary: A spec's own reference, with the fault that each request names.
adapter: mutant_adapter.py
dtypes: [float64, float32, float16, bfloat16]
env: {OMP_NUM_THREADS: 1, OPENBLAS_NUM_THREADS: 1}
