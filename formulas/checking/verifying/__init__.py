"""Verifying a page: how its figures are related, and which one to blame when they disagree."""
