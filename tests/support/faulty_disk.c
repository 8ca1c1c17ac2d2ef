// Loaded before the C library, it counts each call that changes a file in one folder, whether Python or SQLite makes it.
// At the chosen one it kills the process, or from that one on it lets no file grow.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

static char folder[PATH_MAX];
static int writes_left, kills;

void arm(const char *watched, int good_writes, int by_killing) {
    strcpy(folder, watched);
    writes_left = good_writes;
    kills = by_killing;
}

int has_struck(void) { return writes_left < 0; }

// Counts a change to a path, or to what a descriptor has open, and says whether the disk is full.
static int counted(int descriptor, const char *path) {
    char link[32], opened[PATH_MAX] = "";
    if (path[0] != '/') {
        snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        path = readlink(link, opened, sizeof opened - 1) < 0 ? "" : opened;
    }
    if (!folder[0] || strncmp(path, folder, strlen(folder))) return 0;
    if (--writes_left < 0 && kills) raise(SIGKILL);
    return writes_left < 0;
}

static int refused(int descriptor, off_t offset, size_t size) {
    struct stat status;
    if (!counted(descriptor, "") || fstat(descriptor, &status) || offset + (off_t)size <= status.st_size) return 0;
    errno = ENOSPC;
    return 1;
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    return refused(descriptor, INT_MAX, size) ? -1 : REAL(write)(descriptor, bytes, size);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset) {
    return refused(descriptor, offset, size) ? -1 : REAL(pwrite64)(descriptor, bytes, size, offset);
}

int mkdir(const char *path, mode_t mode) {
    if (access(path, F_OK) && counted(AT_FDCWD, path)) return errno = ENOSPC, -1;
    return REAL(mkdir)(path, mode);
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    if (flags & O_TRUNC || (flags & O_CREAT && access(path, F_OK))) counted(AT_FDCWD, path);
    return REAL(open64)(path, flags, mode);
}

int utimensat(int at, const char *path, const struct timespec times[2], int flags) {
    return counted(at, path), REAL(utimensat)(at, path, times, flags);
}

int ftruncate64(int descriptor, off64_t size) { return counted(descriptor, ""), REAL(ftruncate64)(descriptor, size); }
int rename(const char *old, const char *new) { return counted(AT_FDCWD, new), REAL(rename)(old, new); }
int rmdir(const char *path) { return counted(AT_FDCWD, path), REAL(rmdir)(path); }
int unlink(const char *path) { return counted(AT_FDCWD, path), REAL(unlink)(path); }
int unlinkat(int at, const char *path, int flags) { return counted(at, path), REAL(unlinkat)(at, path, flags); }
