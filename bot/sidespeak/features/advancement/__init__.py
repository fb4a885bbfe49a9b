"""Awarding Advances, and spending them on skills and aspects."""
