"""Where in a Grid the table is: its headings, its columns and its rows."""
