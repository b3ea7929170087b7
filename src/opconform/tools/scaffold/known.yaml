# Known deviations of my-kernels. `opconform accept` drafts entries here.
