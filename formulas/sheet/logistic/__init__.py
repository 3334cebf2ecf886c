"""Logistic regression."""

from formulas.sheet.logistic import coefficients, likelihood, predictions

__all__ = ["coefficients", "likelihood", "predictions"]
