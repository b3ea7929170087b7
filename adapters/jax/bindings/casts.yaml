copy: jnp.copy(x)
cast: x.astype(to)

cast_to_float8:
  forward: x.astype(to)
  unsupported:
    - {when: saturate, reason: it does not saturate}

bit_cast: jax.lax.bitcast_convert_type(x, x.dtype.name[1:] if x.dtype.kind == "u" else "u" + x.dtype.name)

pack_bits:
  forward: jnp.packbits(x, -1, bitorder="little")
  unsupported:
    - {when: bits != 1, reason: it packs single bits}

unpack_bits:
  forward: jnp.unpackbits(x, -1, count, bitorder="little")
  unsupported:
    - {when: bits != 1, reason: it unpacks single bits}
