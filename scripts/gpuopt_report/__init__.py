"""Turns the optimisation records that clang saves into a table and a page."""
