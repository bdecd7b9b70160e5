"""Alpine, a solitaire by Austin Palmer, as a notebook widget for teaching probability."""

import lazy_loader

from . import errors as errors
from . import old_modules

__version__ = "0.2.0"

# The public names are listed in __init__.pyi. Each is imported when it is first used, so that
# playing starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

old_modules.install()
