/* A libjvm that prints what it is given and then fails, for faults that a real one cannot
 * produce and for comparisons by the thousand. -DLACKS_SYMBOL leaves out a required function. */

#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <string.h>

extern char **environ;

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

int JNI_CreateJavaVM(void **vm, void **env, struct init_args *args) {
    pthread_attr_t attributes;
    size_t stack, guard;
    *vm = *env = NULL;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &stack);
    pthread_attr_getguardsize(&attributes, &guard);
    pthread_attr_destroy(&attributes);
    /* The primordial thread's size wavers by a few pages from run to run. */
    printf("stack %zu guard %zu\n", stack > (7 << 20) ? (stack + (1 << 19)) >> 20 << 20 : stack, guard);
    printf("version %x ignore %d\n", args->version, args->ignore_unrecognized);
    for (int i = 0; i < args->count; i++) {
        printf("option %s\n", args->options[i].text);
    }
    for (char **variable = environ; *variable; variable++) {
        if (strncmp(*variable, "JLI_", 4) != 0) {
            printf("variable %s\n", *variable);
        }
    }
    return -1;
}

int JNI_GetDefaultJavaVMInitArgs(int *legacy_args) {
    legacy_args[6] = legacy_args[0] == 0x00010001 ? 640 << 10 : 0;
    return -1;
}

#ifndef LACKS_SYMBOL
int JNI_GetCreatedJavaVMs(void) {
    return -1;
}
#endif
