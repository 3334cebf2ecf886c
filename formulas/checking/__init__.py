"""Verdicts on answers, on lines of working and on printed tables."""
