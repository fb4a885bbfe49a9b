"""Chases."""
