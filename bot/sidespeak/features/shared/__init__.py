"""What every feature may use: the voice that words facts, help pages, short names and a few taps."""
