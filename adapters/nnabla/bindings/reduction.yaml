cumprod: F.cumprod(x, axis, exclusive, reverse)
cumsum: F.cumsum(x, axis, exclusive, reverse)
log_softmax: F.log_softmax(x, axis % x.ndim)

max:
  forward: F.max(x, axes, keepdims)
  variants:
    positive_axes:
      forward: F.max(x, np.mod(axis, x.ndim).tolist(), keepdims)
      composed: true
      when: axis not in (0, None)

mean:
  forward: F.mean(x, axes, keepdims)
  variants:
    positive_axes:
      forward: F.mean(x, np.mod(axis, x.ndim).tolist(), keepdims)
      composed: true
      when: axis not in (0, None)

min:
  forward: F.min(x, axes, keepdims)
  variants:
    positive_axes:
      forward: F.min(x, np.mod(axis, x.ndim).tolist(), keepdims)
      composed: true
      when: axis not in (0, None)

norm:
  forward: F.norm(x, p, axis, keepdims)
  unsupported:
    - {when: order == "inf", reason: "F.norm is defined as a sum of powers, and has no maximum norm"}

prod:
  forward: F.prod(x, axes, keepdims)
  variants:
    positive_axes:
      forward: F.prod(x, np.mod(axis, x.ndim).tolist(), keepdims)
      composed: true
      when: axis not in (0, None)

sort: F.sort(x, axis, descending, with_index=True)

sum:
  forward: F.sum(x, axes, keepdims)
  variants:
    positive_axes:
      forward: F.sum(x, np.mod(axis, x.ndim).tolist(), keepdims)
      composed: true
      when: isinstance(axis, list)

top_k:
  forward: F.top_k_data(x, k, base_axis=x.ndim - 1, largest=largest, with_index=True, n_outputs=2)
  unsupported:
    - reason: nn.grad has only a stub for it, with an outdated signature
      checks: [backward, double_backward]
      error: top_k_data_backward\(\) got an unexpected keyword argument
