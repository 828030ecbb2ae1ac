/* A jvm.dll that prints what it is given and then fails. -DLACKS_SYMBOL leaves out a required function. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

struct option {
    char *text;
    void *extra;
};

struct init_args {
    int version;
    int count;
    struct option *options;
    unsigned char ignore_unrecognized;
};

__declspec(dllexport) int JNI_CreateJavaVM(void **vm, void **env, struct init_args *args) {
    MEMORY_BASIC_INFORMATION stack = {0};
    *vm = *env = NULL;
    VirtualQuery(&stack, &stack, sizeof stack);
    printf("stack %td KiB\n", ((char *)((NT_TIB *)NtCurrentTeb())->StackBase - (char *)stack.AllocationBase) >> 10);
    printf("version %x ignore %d\n", args->version, args->ignore_unrecognized);
    for (int i = 0; i < args->count; i++) {
        printf("option %s\n", args->options[i].text);
    }
    /* The C runtime's copy, which a VM reads. */
    for (char **variable = _environ; *variable; variable++) {
        if (strncmp(*variable, "_J", 2) == 0 || strncmp(*variable, "NMT_", 4) == 0) {
            printf("variable %s\n", *variable);
        }
    }
    fflush(stdout);
    return -1;
}

#ifndef LACKS_SYMBOL
__declspec(dllexport) int JNI_GetDefaultJavaVMInitArgs(int *legacy_args) {
    legacy_args[6] = legacy_args[0] == 0x00010001 ? 3 << 20 : 0;
    return -1;
}
#endif
