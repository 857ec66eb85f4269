// Opens the library that its argument names, and prints what clGetPlatformIDs gives.

#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (library == NULL) {
        puts(dlerror());
        return 1;
    }
    unsigned count = 0;
    int (*get_platforms)(unsigned, void *, unsigned *) = dlsym(library, "clGetPlatformIDs");
    int status = get_platforms(0, NULL, &count);
    printf("status %d, %u platforms\n", status, count);
    return 0;
}
