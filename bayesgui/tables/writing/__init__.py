"""A Table becomes a CSV file or a workbook."""
