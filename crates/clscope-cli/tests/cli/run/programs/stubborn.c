// Once its only call has failed, it never ends, and nor does the daemon that it starts. It writes
// the daemon's pid to the file that its argument names.

#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    cl_uint count;
    if (argc != 2 || clGetPlatformIDs(0, NULL, &count) == CL_SUCCESS) {
        return 0;
    }
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    if (fork() == 0) {
        setsid();
        if (fork() == 0) {
            FILE *file = fopen(argv[1], "w");
            if (file != NULL) {
                fprintf(file, "%d\n", (int)getpid());
                fclose(file);
            }
            pause();
        }
        _exit(0);
    }
    for (;;) {
        puts("still waiting");
        usleep(100);
    }
}
