"""The parts of taking a hit that `moves.harm` builds on, and consequences that are taken without one."""
