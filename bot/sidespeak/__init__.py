"""Sidespeak: a Discord bot that runs the table for Spirit of the Islands."""
