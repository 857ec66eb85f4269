"""The tutorial's program: it gives a wrong result, and is slow. Its kernel is in slope.cl."""

import sys
from array import array
from pathlib import Path

import pyopencl as cl

COUNT = 4096

samples = array("f", range(0, 2 * COUNT, 2))
slopes = array("f", [0] * COUNT)

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
slope = cl.Program(context, Path("slope.cl").read_text()).build().slope
source = cl.Buffer(context, cl.mem_flags.READ_ONLY, 4 * COUNT)
result = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4 * COUNT)
for i in range(COUNT):
    cl.enqueue_copy(queue, source, samples[i:i + 1], dst_offset=4 * i)
slope(queue, (COUNT,), None, source, result)
cl.enqueue_copy(queue, slopes, result)

wrong = sum(value != (2 if i < COUNT - 1 else 0) for i, value in enumerate(slopes))
print("wrong slopes:", wrong, file=sys.stderr)
sys.exit(wrong != 0)
