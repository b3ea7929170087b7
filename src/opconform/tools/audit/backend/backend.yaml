name: audit-mutants
summary: A spec's own reference, with the fault that each request names.
adapter: mutant_adapter.py
dtypes: [floats, complex, float8, integers, bool]
env: {OMP_NUM_THREADS: 1, OPENBLAS_NUM_THREADS: 1}
