/* The least that can run a Java program: bare LIBJVM CLASS_PATH CLASS [ARGUMENT...] */

#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>

int main(int argc, char **argv) {
    char class_path[4096];
    snprintf(class_path, sizeof class_path, "-Djava.class.path=%s", argv[2]);
    JavaVMOption option = {class_path, NULL};
    JavaVMInitArgs init = {JNI_VERSION_1_2, 1, &option, JNI_FALSE};
    __typeof__(JNI_CreateJavaVM) *create = dlsym(dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL), "JNI_CreateJavaVM");
    JavaVM *vm;
    JNIEnv *env;
    if (!create || create(&vm, (void **)&env, &init) != JNI_OK) {
        return 1;
    }
    jobjectArray args = (*env)->NewObjectArray(env, argc - 4, (*env)->FindClass(env, "java/lang/String"), NULL);
    for (int i = 4; i < argc; i++) {
        jstring arg = (*env)->NewStringUTF(env, argv[i]);
        (*env)->SetObjectArrayElement(env, args, i - 4, arg);
        (*env)->DeleteLocalRef(env, arg);
    }
    jclass class = (*env)->FindClass(env, argv[3]);
    (*env)->CallStaticVoidMethod(env, class, (*env)->GetStaticMethodID(env, class, "main", "([Ljava/lang/String;)V"), args);
    return (*vm)->DestroyJavaVM(vm);
}
