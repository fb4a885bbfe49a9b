"""First aid, treatment and rest."""
