"""`opconform audit`: how well the harness, with a spec's cases, tells faulty kernels from the right one."""
