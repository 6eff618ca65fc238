"""Loading a language's compiled catalogue.

English needs none, since it stands in the source. Another language's is locale/CODE/LC_MESSAGES/mendikot.mo
in this package. This command writes the template from which a translator starts:

    pybabel extract -F pyproject.toml -o mendikot.pot client server shared
"""

import gettext
import re
import struct
from pathlib import Path

ENGLISH = "en"
DOMAIN = "mendikot"
LOCALE_FOLDER = Path(__file__).parents[1] / "locale"

# A code comes from a setting or a browser, and must not become any other path.
_CODE = re.compile(r"[a-z]{2,3}(_[A-Za-z0-9]{2,8}){0,2}")


def load_catalogue(code: str, folder: Path = LOCALE_FOLDER) -> gettext.NullTranslations:
    """Load a language such as "gu" or "zh-Hans". English stands in for what is missing or damaged."""
    code = code.replace("-", "_")
    if code == ENGLISH or not _CODE.fullmatch(code):
        return gettext.NullTranslations()
    try:
        return gettext.translation(DOMAIN, folder, [code])
    except (OSError, ValueError, LookupError, struct.error):
        return gettext.NullTranslations()
