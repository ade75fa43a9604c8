"""Results become sentences, grids, figures and reports. No Qt."""
