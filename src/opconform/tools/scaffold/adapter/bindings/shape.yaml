reshape: anp.reshape(x, new_shape)
