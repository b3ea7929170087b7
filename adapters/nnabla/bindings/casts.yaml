copy: F.identity(x)
