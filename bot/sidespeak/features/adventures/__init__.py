"""Importing and exporting a whole adventure."""
