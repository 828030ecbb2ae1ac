/* An agent that notes its start in a file and extends the boot class path, as profilers do. */
#include <jvmti.h>
#include <stdio.h>

static void JNICALL on_init(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread) {
    (void)jni, (void)thread;
    FILE *effects = fopen("effects", "a");
    fputc('!', effects);
    fclose(effects);
    (*jvmti)->AddToBootstrapClassLoaderSearch(jvmti, "boot.jar");
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    jvmtiEnv *jvmti;
    jvmtiEventCallbacks callbacks = {.VMInit = on_init};
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2);
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
}
