"""Launches groups of 16 over 1000 numbers, through pyopencl."""

import pyopencl as cl

SOURCE = "kernel void scale(global float *v) { v[get_global_id(0)] *= 2; }"

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, SOURCE).build().scale


def scale(count: int) -> None:
    """Doubles so many zeros."""
    flags = cl.mem_flags.COPY_HOST_PTR
    kernel(queue, (count,), (16,), cl.Buffer(context, flags, hostbuf=bytes(4 * count)))


scale(1024)
scale(1000)
