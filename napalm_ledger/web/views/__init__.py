"""A module to a screen."""
