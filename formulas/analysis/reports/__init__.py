"""From a data file to the whole output of an analysis, a file for each."""
