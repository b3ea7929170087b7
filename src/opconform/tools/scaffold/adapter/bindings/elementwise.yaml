cos: anp.cos(x)
sin: anp.sin(x)
