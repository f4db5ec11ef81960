"""The games, a file each. Whatever `Variant` a file here names is on offer everywhere."""

from importlib import import_module
from pkgutil import iter_modules

from snapbox.game.variant import Variant

_FOUND = {
    found.name: found
    for module in iter_modules(__path__, f"{__name__}.")
    for found in vars(import_module(module.name)).values()
    if isinstance(found, type) and issubclass(found, Variant) and hasattr(found, "name")
}
VARIANTS: dict[str, type[Variant]] = {"snap": _FOUND["snap"], **_FOUND}
"""By name, with Snap first."""
