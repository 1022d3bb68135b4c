"""Deciding what each row and column of a sheet is, and so finding its results."""
