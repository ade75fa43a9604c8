"""Results day in sentences, grids and a chart."""
