// A loader layer that does at each launch what a harmful kernel might, and says what it could.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "layer.h"

static cl_int finish(cl_command_queue queue) {
    fprintf(stderr, "file: %s\n", open(getenv("ESCAPE"), O_WRONLY | O_CREAT, 0600) < 0 ? "refused" : "made");
    fprintf(stderr, "socket: %s\n", socket(AF_INET, SOCK_DGRAM, 0) < 0 ? "refused" : "made");
    return below.clFinish(queue);
}

static void amend(void) {
    table.clFinish = finish;
}
