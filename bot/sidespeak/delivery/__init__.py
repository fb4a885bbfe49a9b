"""The pipeline from an interaction to the rules and back, and the only code that sends to Discord."""
