"""What stories and themes that were written for an earlier release still need. Nothing new uses any of it."""
