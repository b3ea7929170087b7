"""What the regimes and layouts in a case's id mean, for a reader who has not learnt them."""

_DATA = ", in the data inputs"
_MASS = "small values, and about 9 in {} of the longest axis" + _DATA

REGIMES = {
    "normal": "standard normal values",
    "positive": "the absolute values of standard normal ones",
    "negative": "standard normal values, made negative",
    "small": "standard normal values times 2⁻⁷",
    "large": "standard normal values times 8",
    "huge": "standard normal values times 64" + _DATA,
    "offset64": "standard normal values plus 64" + _DATA,
    "offset1e3": "standard normal values plus 1,000" + _DATA,
    "offset1e4": "standard normal values plus 10,000" + _DATA,
    "pm30": "exactly ±30" + _DATA,
    "pm100": "exactly ±89 and ±100" + _DATA,
    "pm1e3": "exactly ±300 and ±1,000" + _DATA,
    "pm1e9": "exactly ±10⁹" + _DATA,
    "negative1e9": "values from -3·10⁹ to -10⁹" + _DATA,
    "spread": "0, and sizes from 10⁻⁴ to 10⁴" + _DATA,
    "zeros": "half of the values are zero, and so is a whole slice",
    "one_zero": "standard normal values with a single zero",
    "ties": "only three values, so that elements and operands are often equal",
    "integers": "the whole numbers from -2 to 3",
    "inf": "standard normal values with a few ±inf" + _DATA,
    "nan": "standard normal values with a few NaN" + _DATA,
    "outside": "values beyond, on and inside the ends of the op's domain" + _DATA,
    "slight": "standard normal values times 2⁻⁸" + _DATA,
    "tiny": "standard normal values times 2⁻¹⁰" + _DATA,
    "periodic": "four positive values, repeated along the longest axis, so that rounding errors add up",
    "initialised": "standard normal values, with the weights scaled as a model's are",
    "vast": "four positive values, repeated, between random ones at each end",
    "smooth": "about one wave along each axis, with a little noise" + _DATA,
    "mass_first": _MASS.format("the first place"),
    "mass_last": _MASS.format("the last place"),
    "mass_rest": _MASS.format("the places after the last whole tile"),
    "example": "the values of the call that was given",
}

LAYOUTS = {
    "c": "contiguous, with the last axis fastest",
    "fortran": "dense, with the first axis fastest, as after a transpose",
    "channels_last": "dense, with the second axis fastest",
    "stepped": "every second element of padded rows, from an unaligned address, with NaN between",
    "reversed": "a negative stride on every axis",
    "broadcast": "a stride of zero on the first axis",
    "odd": "dense, but an axis of size 1 has a stride of 2",
    "mixed": "contiguous, transposed and stepped in turn across the inputs",
    "given": "the strides of the call that was given",
}
