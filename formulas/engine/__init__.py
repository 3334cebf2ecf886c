"""What an entry is: one traced definition, and the ways in which it is evaluated."""
