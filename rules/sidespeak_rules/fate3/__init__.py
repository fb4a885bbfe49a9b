"""The moves that only Fate 3 has: spin, blocks, maneuvers, declarations, assessments and disarming."""
