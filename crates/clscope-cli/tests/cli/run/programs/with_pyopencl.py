"""Squares numbers with pyopencl. With an argument, it also makes one bad launch."""

import sys

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void square(global float *values, float offset) {
    size_t i = get_global_id(0);
    values[i] = values[i] * values[i] + offset;
}
"""

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
values = np.arange(1000, dtype=np.float32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
square = cl.Kernel(cl.Program(context, SOURCE).build(cache_dir=False), "square")
square(queue, values.shape, None, buffer, np.float32(1)).wait()
cl.enqueue_copy(queue, values, buffer)
print(int(values.sum(dtype=np.float64)))

if len(sys.argv) > 1:
    try:
        square(queue, values.shape, (16,), buffer, np.float32(1))
    except cl.Error as error:
        print(error.code)
