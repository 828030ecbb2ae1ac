/* A libjvm for platforms without a JDK to test on. Like a real one it loads libjava.so, which needs
 * it by name, sets the locale, and exits when it is asked for the main class. */

#include <dlfcn.h>
#include <jni.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct JNINativeInterface_ table;
static JNIEnv interface = &table;
static const struct JNIInvokeInterface_ invocation;
static JavaVM machine = &invocation;

/* Stands for every object. A method's id is its name. */
static jobject something(void) {
    return (jobject)&table;
}

static jmethodID find_method(JNIEnv *env, jclass class, const char *name, const char *signature) {
    (void)env, (void)class, (void)signature;
    return (jmethodID)name;
}

static jobject call(JNIEnv *env, jclass class, jmethodID method, const jvalue *args) {
    (void)env, (void)class, (void)args;
    if (strcmp((const char *)method, "checkAndLoadMain") == 0) {
        fputs("no main class\n", stderr);
        exit(1);
    }
    return something();
}

static jbyteArray new_array(JNIEnv *env, jsize length) {
    (void)env, (void)length;
    return something();
}

static void fill(JNIEnv *env, jbyteArray array, jsize start, jsize length, const jbyte *bytes) {
    (void)env, (void)array, (void)start, (void)length, (void)bytes;
}

static void delete_reference(JNIEnv *env, jobject object) {
    (void)env, (void)object;
}

static jboolean has_exception(JNIEnv *env) {
    (void)env;
    return JNI_FALSE;
}

JNIEXPORT jclass JVM_FindClassFromBootLoader(JNIEnv *env, const char *name) {
    (void)env, (void)name;
    return something();
}

jint JNI_CreateJavaVM(JavaVM **vm, void **env, void *args) {
    (void)args;
    if (!dlopen(getenv("LIBJAVA"), RTLD_NOW)) {
        fprintf(stderr, "%s\n", dlerror());
        return JNI_ERR;
    }
    setlocale(LC_ALL, "");
    table.GetStaticMethodID = find_method;
    table.CallStaticObjectMethodA = call;
    table.NewByteArray = new_array;
    table.SetByteArrayRegion = fill;
    table.DeleteLocalRef = delete_reference;
    table.ExceptionCheck = has_exception;
    *vm = &machine;
    *env = &interface;
    return JNI_OK;
}

/* It names no size for the stack, so the C library's default applies. */
jint JNI_GetDefaultJavaVMInitArgs(void *args) {
    (void)args;
    return JNI_ERR;
}

jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize length, jsize *count) {
    (void)vms, (void)length, (void)count;
    return JNI_ERR;
}
