copy: x.clone()
cast: x.to(getattr(torch, to))

cast_to_float8:
  forward: x.to(getattr(torch, to))
  unsupported:
    - {when: saturate != (to == "float8_e4m3fn"), reason: "it saturates in e4m3fn, and not in e5m2"}

bit_cast: x.view(getattr(torch, (str(x.dtype)[7:] if "uint" in str(x.dtype) else "u" + str(x.dtype)[6:])))
