# The cause of each failure that opinfo.py finds. The causes are model-labelled.
# `side` says who is wrong: pytorch, lowering or tolerance; or undefined, where the op has no one right result.

- side: pytorch
  check: forward
  entries:
    - polygamma.polygamma_n_0
    - polygamma.polygamma_n_1
    - polygamma.polygamma_n_2
    - polygamma.polygamma_n_3
    - polygamma.polygamma_n_4
    - special.polygamma.special_polygamma_n_0
  cause: &trigamma >-
    Trigamma has only nine digits in float64. polygamma(1, 1.0) gives 1.6449340676, and π²/6 is 1.6449340668.
    Each polygamma entry has a sample with n = 1, and trigamma is the derivative of digamma.
    This is the known deviation trigamma-series-is-short.

- side: pytorch
  check: backward
  entries: [digamma]
  cause: *trigamma

- side: pytorch
  check: backward
  entries: [nn.functional.hardsigmoid]
  cause: >-
    The slope is 1/6 rounded to float32, in float64 too. This is the known deviation
    hardsigmoid-gradient-is-float32.

- side: pytorch
  check: backward
  entries: [cholesky_inverse, cholesky_solve]
  cause: >-
    The op reads one triangle of the factor, and PyTorch gives the other triangle a gradient too, where the
    derivative is 0. torch.autograd.gradcheck rejects it as well.

- side: pytorch
  check: backward
  entries: [nn.functional.ctc_loss]
  cause: >-
    PyTorch adds exp(log_probs) times the upstream gradient, also for a class that the loss never reads.
    The term cancels in the backward pass of a log_softmax, but the samples have none in their graph.
    torch.autograd.gradcheck rejects it as well.

- side: pytorch
  check: backward
  entries: [nn.functional.max_unpool1d, nn.functional.max_unpool2d, nn.functional.max_unpool3d]
  cause: >-
    Where pooling windows overlap, an index repeats. Only one of the values reaches the output, and PyTorch
    gives all of them its gradient. The entries' `grad` variants have no repeated index, and pass.

- side: undefined
  check: backward
  entries: [linalg.pinv.hermitian]
  cause: >-
    The input must be symmetric, so only the symmetric part of the gradient has a meaning. The lowering gives
    that part alone, as PyTorch does for eigh. For pinv PyTorch adds an antisymmetric one.

- side: undefined
  check: forward
  entries: &strided [as_strided.partial_views]
  cause: &offset >-
    The input is a view into a larger block of memory, and the op's offset counts from the start of that
    block. The result is thus no function of the input's values. The kernel gets the example's offset, and
    the reference is traced on a tensor with offset 0.

- side: undefined
  check: backward
  entries: *strided
  cause: *offset
