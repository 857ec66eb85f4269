"""Whoever took the GIL inside the failing call would wait for ever. The argument is gil.c built."""

import ctypes
import sys
import threading
import time

releasing, holding = ctypes.CDLL(sys.argv[1]), ctypes.PyDLL(sys.argv[1])


def fail():
    print(releasing.fail_without_gil())  # FAILURE


threading.Thread(target=fail).start()
while not releasing.has_begun():
    time.sleep(0.001)
holding.wait_with_gil()
