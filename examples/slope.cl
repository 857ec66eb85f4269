// How much each sample rises to the next. The last has no next, so its slope is 0.
kernel void slope(global const float *in, global float *out) {
    size_t i = get_global_id(0);
    out[i] = in[i + 1] - in[i];
}
