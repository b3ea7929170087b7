local_response_norm: kernels.local_response_norm(x, n, k, alpha, beta)
