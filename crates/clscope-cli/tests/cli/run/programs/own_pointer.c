// A library that keeps OpenCL's functions in variables of their own names, as wrappers such as
// clew do, and a program that uses it. Neither links a loader.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int count_platforms(void);

#ifdef LIBRARY
int (*clGetPlatformIDs)(unsigned, void *, int *);

int count_platforms(void) {
    int count = 0;
    *(void **)&clGetPlatformIDs = dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetPlatformIDs");
    clGetPlatformIDs(0, NULL, &count);
    return count;
}
#else
int main(void) {
    printf("a loader is linked: %d\n", dlsym(RTLD_DEFAULT, "clFinish") != NULL);
    printf("%d platforms\n", count_platforms());
    return 0;
}
#endif
