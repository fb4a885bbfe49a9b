"""The notation for effects, as in `+2 Athletics when swimming; once per scene`. Rulesets are written in it too."""
