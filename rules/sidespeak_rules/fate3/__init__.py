"""What only Fate 3 has, such as spin, blocks, maneuvers, assessments and borders, with its system and strategies."""
