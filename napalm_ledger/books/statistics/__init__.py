"""Figures across nights, from the stored totals. docs/figures.md defines each one."""
