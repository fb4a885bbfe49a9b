"""The moves that only Fate 3 has: spin, blocks, maneuvers, assessments and disarming."""
