abs: kernels.absolute(x)
cosh: kernels.cosh(x)
