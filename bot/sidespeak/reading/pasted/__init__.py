"""The steps from a pasted stat block to the pieces of a sheet, which `stat_block` puts together."""
