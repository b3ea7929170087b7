adam_step:
  forward: |
    p, m, v = map(tf.Variable, (p * (1 - lr * weight_decay), m, v))
    number = lambda value: tf.constant(value, g.dtype)
    # Its eps stands beside the root of the uncorrected v.
    options = dict(lr=lr, beta1=beta1, beta2=beta2, epsilon=eps * (1 - beta2**step) ** 0.5, beta1_power=beta1**step, beta2_power=beta2**step)
    tf.raw_ops.ResourceApplyAdam(var=p.handle, m=m.handle, v=v.handle, grad=g, **{name: number(x) for name, x in options.items()})
    return p.value(), m.value(), v.value()
  unsupported:
    - {when: weight_decay and not decoupled, reason: it has no weight decay}
    - {dtypes: bfloat16, reason: "it takes beta2 in the dtype, where 0.999 is 1"}
    - {variant: [vmap, vmap_first], reason: it updates variables}
