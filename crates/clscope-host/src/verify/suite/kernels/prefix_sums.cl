// Sums each work-group's values up to each of its items, and subtracts the group's total.
kernel void prefix_sums(global const uint *values, global uint *out, local uint *sums) {
    local uint total[1];
    uint item = get_local_id(0), size = get_local_size(0);
    sums[item] = values[get_global_id(0)];
    for (uint distance = 1; distance < size; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint earlier = item >= distance ? sums[item - distance] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[item] += earlier;
    }
    if (item == size - 1)
        total[0] = sums[item];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = sums[item] - total[0];
}
