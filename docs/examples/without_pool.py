import cupy

cupy.cuda.set_allocator(None)
