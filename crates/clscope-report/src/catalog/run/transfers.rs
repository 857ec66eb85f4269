//! Reading, writing, copying, filling and mapping.

use crate::catalog::entry::entries;

entries! {
    Error "out-of-bounds" {
        summary: "A transfer, a mapping or a sub-buffer reaches past the end of its memory object.",
        fix: "Check the units: a buffer's offsets and sizes count bytes, and an image's pixels.",
        host: "
            size_t offset = 512;
          - size_t size = 1024;
          + size_t size = 1024 - offset;
            clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, data, 0, NULL, NULL);",
    }
    Error "empty-region" {
        summary: "A region is 0 in some dimension.",
        fix: "Use 1 for a dimension that is not used.",
        host: "
          - size_t zero[] = {0, 0, 0}, all[] = {32, 32, 0};
          + size_t zero[] = {0, 0, 0}, all[] = {32, 32, 1};
            clEnqueueReadImage(queue, image, CL_TRUE, zero, all, 0, 0, data, 0, NULL, NULL);",
    }
    Error "empty-transfer" {
        summary: "A transfer has a size of 0, which some drivers refuse.",
        fix: "Skip the call when there is nothing to move.",
        host: "
            size_t size = 0;
          + if (size == 0) return 0;
            clEnqueueCopyBuffer(queue, buffer, buffer, 0, 512, size, 0, NULL, NULL);",
    }
    Error "pitch" {
        summary: "A row pitch or a slice pitch does not suit the data that it describes.",
        fix: "Give the pitch in bytes, or 0 if there is no padding.",
        host: "
            size_t zero[] = {0, 0, 0}, region[] = {16 * sizeof(float), 4, 1};
          - size_t pitch = 32;
          + size_t pitch = 32 * sizeof(float);
            clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, region, pitch, 0, 0, 0,
                                    data, 0, NULL, NULL);",
    }
    Error "fill-pattern" {
        summary: "A fill's pattern has a size that is not allowed, or does not fit the range evenly.",
        fix: "Use a power of two up to 128 bytes, and an offset and a size that are multiples of it.",
        host: "
          - float red[3] = {1, 0, 0};
          + float red[4] = {1, 0, 0, 0};
            clEnqueueFillBuffer(queue, buffer, red, sizeof red, 0, 768, 0, NULL, NULL);",
    }
    Error "copy-overlap" {
        summary: "The source and the destination of a copy overlap.",
        fix: "Copy by way of a second memory object.",
        host: "
          - clEnqueueCopyBuffer(queue, buffer, buffer, 4, 0, 1020, 0, NULL, NULL);
          + cl_mem spare = clCreateBuffer(context, CL_MEM_READ_WRITE, 1020, NULL, &status);
          + clEnqueueCopyBuffer(queue, buffer, spare, 4, 0, 1020, 0, NULL, NULL);
          + clEnqueueCopyBuffer(queue, spare, buffer, 0, 0, 1020, 0, NULL, NULL);",
    }
    Error "host-access" {
        summary: "The host reads or writes a memory object whose flags forbid that.",
        fix: "Make it without that flag, or copy through another buffer.",
        host: "
          - cl_mem input = clCreateBuffer(context, CL_MEM_HOST_READ_ONLY, 1024, NULL, &status);
          + cl_mem input = clCreateBuffer(context, CL_MEM_HOST_WRITE_ONLY, 1024, NULL, &status);
            clEnqueueWriteBuffer(queue, input, CL_TRUE, 0, 1024, data, 0, NULL, NULL);",
    }
    Error "not-mapped" {
        summary: "A pointer that is to be unmapped is no mapping of that memory object.",
        fix: "Pass the very pointer that the map call returned, once.",
        host: "
            float *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 1024,
                                               0, NULL, NULL, &status);
          - for (int i = 0; i < 256; i++) *mapped++ = i;
          + for (int i = 0; i < 256; i++) mapped[i] = i;
            clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);",
    }
    Error "mapped-twice" {
        summary: "A region is mapped for writing while it is still mapped.",
        fix: "Unmap the earlier region first.",
        host: "
            for (int round = 0; round < 2; round++) {
                float *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0,
                                                   1024, 0, NULL, NULL, &status);
          +     clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);
            }",
    }
}
