"""Reading, checking and pricing sheets. Built, imported and edited sheets all pass through here."""
