"""Attacking, defending, blocking, taking a hit and conceding."""
