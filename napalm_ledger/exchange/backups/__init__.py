"""Checked copies of the database: making them, keeping them, and putting one back."""
