"""A model as Excel formulas, beside the user's rows. `workbook.py` puts the parts together."""
