/* See memory.cl for the comments. */
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))

// launch 128 64 ints:128
kernel void only_some(global int *data) {
    if (LID < 32) barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence
    data[ID] = 1;
}

// launch 128 64 ints:128 int:100
kernel void early_return(global int *data, int count) {
    if (ID >= count) return;
    barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence
    data[ID] = 1;
}

// launch 128 64 ints:128 int:64
kernel void ok_whole_groups_return(global int *data, int count) {
    local int tile[64];
    if (ID >= count) return;
    tile[LID] = data[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] = tile[63 - LID];
}

// launch 16 16 ints:16 int:40
kernel void uneven_loop(global int *data, int count) {
    for (int i = LID; i < count; i += 16) {
        barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence
        data[ID] += i;
    }
}

// launch 32 16 ints:32 int:48
kernel void ok_even_loop(global int *data, int count) {
    local int tile[16];
    for (int i = LID; i < count; i += 16) {
        int own[2] = {i, data[ID]}, *chosen = own + (i & 1);
        tile[LID] = i;
        barrier(CLK_LOCAL_MEM_FENCE);
        data[ID] += tile[15 - LID] + *chosen;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// launch 16 16 ints:16
kernel void two_barriers(global int *data) {
    if (LID % 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // with
    } else {
        barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence
    }
    data[ID] = 1;
}

void meet(void) {
    barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence
}

// launch 16 16 ints:16
kernel void in_a_helper(global int *data) {
    if (data[ID] > 3) meet();
}

void settle(void) { barrier(CLK_LOCAL_MEM_FENCE); }

int total(local int tile[], int value) {
    tile[LID] = value;
    settle();
    int sum = 0;
    for (int i = 0; i < 16; i++) sum += tile[i];
    settle();
    if (sum < 0) return 0;
    return sum;
}

// launch 32 16 ints:32
kernel void ok_helpers(global int *data) {
    local int tile[16];
    int value = total(tile, data[ID]), sum = 1;
    while (value > 20) value = total(tile, total(tile, value / 600) + 1);
    if (total(tile, LID) == 120) sum += value;
    data[ID] = sum;
}
