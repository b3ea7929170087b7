cos: anp.cos(x)
sin: {forward: anp.sin(x), forward_over_forward: true}
