"""The app's entry point. It imports the rest late, so that even a missing library is shown to the person."""

import sys
import traceback

from . import notice


def main(argv: list[str] | None = None) -> int:
    try:
        from . import start

        return start.main(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 0
    except Exception:
        notice.show(traceback.format_exc())
        return 1
