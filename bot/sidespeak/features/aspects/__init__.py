"""Aspects and fate points: maneuvers, assessments, invokes and compels."""
