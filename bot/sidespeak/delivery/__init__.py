"""The one path from an interaction to the rules and back, and the only code that sends."""
