import _thread
import faulthandler
import signal
import threading

import pytest


@pytest.fixture
def press_ctrl_c():
    """Gives a call that presses Ctrl-C a moment later. If that stops nothing, the run is ended."""
    # A shell's background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.dump_traceback_later(60, exit=True)
    # The timer's thread runs only if the search has released the GIL.
    yield lambda: threading.Timer(0.2, _thread.interrupt_main).start()
    faulthandler.cancel_dump_traceback_later()
