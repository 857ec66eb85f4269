"""Makes its mistakes through pyopencl. The argument is `mistakes` or `hang`."""

import contextlib
import ctypes
import signal
import sys

import pyopencl as cl

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
source = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }"
fill = cl.Program(context, source).build(cache_dir=False).fill
leaked = cl.Buffer(context, cl.mem_flags.READ_WRITE, 256)  # LEAK
ctypes.pythonapi.Py_IncRef(ctypes.py_object(leaked))
if sys.argv[1] == "hang":
    fill(queue, (64,), (16,), leaked, wait_for=[never := cl.UserEvent(context)])
    signal.alarm(1)
    queue.finish()  # HANG
with contextlib.suppress(cl.LogicError):
    fill(queue, (100,), (16,), leaked)  # FAILURE
fill(queue, (80,), (16,), leaked)  # OVERRUN
queue.finish()
