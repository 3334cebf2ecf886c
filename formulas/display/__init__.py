"""One small document model (text, maths, table, plot) and its renderers."""
