# Known deviations of my-framework. `opconform accept` drafts entries here.
