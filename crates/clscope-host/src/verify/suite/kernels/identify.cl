// Each work-item writes its own place in a range of three dimensions.
kernel void identify(global uint4 *out, uint factor) {
    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    size_t i = (z * get_global_size(1) + y) * get_global_size(0) + x;
    out[i] = (uint4)((uint)x, (uint)y, (uint)z, SEED * factor + get_work_dim());
}
