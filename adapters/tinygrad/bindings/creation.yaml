meshgrid: tuple(a.meshgrid(b, indexing=indexing))
