"""Prints the microseconds for a launch of an almost empty kernel through pyopencl.

With the argument `busy`, a second thread runs Python code all the while.
"""

import sys
import threading
import time

import numpy as np
import pyopencl as cl

BATCH = 100
SOURCE = "kernel void store(global int *out, int value) { *out = value; }"

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
store = cl.Program(context, SOURCE).build().store
store.set_scalar_arg_dtypes([None, np.int32])
out = cl.Buffer(context, cl.mem_flags.READ_WRITE, 64)


def launch(batches: int) -> None:
    for _ in range(batches):
        for value in range(BATCH):
            store(queue, (1,), (1,), out, value)
        queue.finish()


def spin() -> None:
    while True:
        pass


launch(1)
if sys.argv[1:] == ["busy"]:
    threading.Thread(target=spin, daemon=True).start()
start = time.perf_counter()
launch(100)
print((time.perf_counter() - start) * 1e6 / (100 * BATCH))
