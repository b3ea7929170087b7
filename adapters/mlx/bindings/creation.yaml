meshgrid: tuple(mx.meshgrid(a, b, indexing=indexing))
