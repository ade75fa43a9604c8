"""The Predict tab: a whole spreadsheet, or one case."""
