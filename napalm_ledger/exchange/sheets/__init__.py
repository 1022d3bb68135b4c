"""Past results in and out as spreadsheets. docs/spreadsheets.md lists what is read.

An import goes through these modules in turn:

1. `csv_files` or `workbooks` turns the file into a `grid` of cells.
2. `layouts` gives each row and column a role, and so finds the cells of each result.
3. `nights` reads those cells, with `dates`, `years` and `amounts`, and groups them into nights.
   `games` splits a date that holds two, and `totals` checks them against the sheet's own sums.
4. `importing` stores the nights that `duplicates` does not find in the ledger, under the
   names that `other_names` gives their players.

`reader` runs the first three. Whatever reads two ways is a question for the host: see `answers`.
"""
