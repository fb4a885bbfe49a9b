"""Using stunts and gear, and the effects of theirs that heal or that deal extra hits."""
