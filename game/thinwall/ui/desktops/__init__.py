"""One file per window system. Each gives a `Desktop`: arcade's window, with that system's faults
mended."""
