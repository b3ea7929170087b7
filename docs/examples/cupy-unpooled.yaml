name: cupy-unpooled
summary: The backend cupy with one allocation for each array, so that compute-sanitizer sees where each one ends.
extends: cupy
imports: [without_pool]
