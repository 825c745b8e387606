"""Run as a program by `svg_process`: a request on its input, a PNG on its output.

It imports nothing of deckgen's, as it starts once for each drawing.
"""

import faulthandler
import marshal
import sys

NO_RESVG = 69
"""The exit status where the renderer does not load."""

if __name__ == "__main__":
    sys.path[:], seconds, memory, svg, settings = marshal.loads(sys.stdin.buffer.read())
    # Should the parent be killed, nobody else would stop a drawing that never ends.
    faulthandler.dump_traceback_later(seconds, exit=True)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        try:  # noqa: SIM105 (contextlib takes long to load)
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        except (ValueError, OSError):
            pass  # macOS has no such limit. The parent watches the memory everywhere.
    try:
        import resvg_py

        sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, **settings))
    except ImportError:
        sys.exit(NO_RESVG)
    except ValueError:
        pass  # No picture, and yet no crash: the file is damaged.
