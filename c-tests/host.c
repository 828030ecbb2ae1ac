/* Loads the library named by the first argument as jpackage does, launches the rest, and unloads
 * it. With TWICE set it launches again, and with THEN_FAIL it ends with status 1. */

#include <jli.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#define dlopen(path, flags) LoadLibraryA(path)
#define dlsym(library, name) (void *)GetProcAddress(library, name)
#define dlclose(library) !FreeLibrary(library)
#define dlerror() "not loaded"
#else
#include <dlfcn.h>
#endif

int main(int argc, char **argv) {
    void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    __typeof__(JLI_Launch) *launch = library ? dlsym(library, "JLI_Launch") : NULL;
    if (!launch) {
        fprintf(stderr, "%s\n", dlerror());
        return 99;
    }
    for (int round = getenv("TWICE") ? 0 : 1; round < 2; round++) {
        printf("returned %d\n", launch(argc - 1, argv + 1, 1, NULL, 1, NULL, NULL, NULL, "java", NULL, 0, 0, 0, 0));
    }
    printf("closed %d\n", dlclose(library));
    if (getenv("THEN_FAIL")) {
        puts("failing");
        fflush(stdout);
        return 1;
    }
    return 0;
}
