/* A libsplashscreen that prints its calls. -DALLOCATED_NAME gives JDK 8's way of scaling.
 * The variable SCALED names the better image, and NO_SCREEN makes initialisation fail. */

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *shown(const char *text) {
    return text ? text : "null";
}

static const char *scaled(const char *jar, const char *file, float *scale) {
    fprintf(stderr, "scaled name %s %s %g\n", shown(jar), file, *scale);
    *scale = getenv("SCALED") ? 2 : 1;
    return getenv("SCALED");
}

#ifdef ALLOCATED_NAME
char *SplashGetScaledImageName(const char *jar, const char *file, float *scale) {
    const char *name = scaled(jar, file, scale);
    return name ? strdup(name) : NULL;
}
#else
int SplashGetScaledImgNameMaxPstfixLen(const char *file) {
    fprintf(stderr, "name length %s\n", file);
    return 100;
}

unsigned char SplashGetScaledImageName(const char *jar, const char *file, float *scale, char *buffer, size_t size) {
    const char *name = scaled(jar, file, scale);
    return name && snprintf(buffer, size, "%s", name) > 0;
}
#endif

int SplashInit(void) {
    fprintf(stderr, "init\n");
    return !getenv("NO_SCREEN");
}

void SplashSetScaleFactor(float scale) {
    fprintf(stderr, "scale %g\n", scale);
}

int SplashLoadFile(const char *file) {
    return fprintf(stderr, "load file %s\n", file);
}

int SplashLoadMemory(void *data, int size) {
    return fprintf(stderr, "load %d bytes %.6s\n", size, (char *)data);
}

void SplashSetFileJarName(const char *file, const char *jar) {
    fprintf(stderr, "names %s %s\n", file, shown(jar));
}

void SplashClose(void) {
    fprintf(stderr, "close\n");
}
