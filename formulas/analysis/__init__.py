"""Data in, SPSS's tables out.

Each analysis is a fit, in this folder, made straight from NumPy arrays. `tables` builds a fit's
tables and plots one at a time.
"""
