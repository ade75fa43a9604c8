"""Networks, correlations and two-column matrices in words, grids and charts."""
