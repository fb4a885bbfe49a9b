"""Sends an action's outbox: its new messages, notifications, edits to cards, and boards."""
