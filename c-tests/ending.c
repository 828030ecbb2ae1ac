/* A JNI library with a short native call, and both kinds of exit handler. */
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void on_exit_of_process(void) { puts("atexit handler"); }

__attribute__((destructor)) static void on_unload(void) { puts("destructor"); }

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)vm, (void)reserved;
    return atexit(on_exit_of_process) == 0 ? JNI_VERSION_1_8 : JNI_ERR;
}

JNIEXPORT void JNICALL Java_Ending_shortCall(JNIEnv *jni, jclass class) {
    (void)jni, (void)class;
    usleep(200);
}
