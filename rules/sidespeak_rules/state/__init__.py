"""The dataclasses that a campaign is saved as.

Their fields are part of the stored format, so renaming one needs a migration.
"""
