"""The tables and plots of each fit, under SPSS's names. Each is built only when asked for."""
