"""The kinds of problem. A new function with @kind in one of these files is all that it takes."""

from importlib import import_module

from drills.kind import Kind

_FILES = (
    "probabilities",
    "coefficients",
    "model_tests",
    "counts",
    "model_fit",
    "cases",
    "model_choice",
    "linear",
    "linear_checks",
    "testing",
    "factorability",
    "factors",
    "reliability",
    "cluster",
    "errors",
    "synthesis",
)


def built_in() -> list[Kind]:
    modules = (import_module(f"{__name__}.{name}") for name in _FILES)
    return [each for module in modules for each in vars(module).values() if isinstance(each, Kind)]
