"""Each file format becomes a Book of Grids. `opening` tells the formats apart by their content."""
