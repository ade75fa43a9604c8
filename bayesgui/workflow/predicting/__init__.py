"""From a model and a new table to predictions: matching, reasons and the support list."""
