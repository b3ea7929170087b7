isfinite: x.isfinite()
isinf: x.isinf()
isnan: x.isnan()
equal: a == b
not_equal: a != b
less: a < b
less_equal: a <= b
greater: a > b
greater_equal: a >= b
