#include <stdlib.h>
#include <string.h>

/// Takes the place of qsort(). That of glibc keeps equal items in order and that of Windows does not, so dot
/// would lay some charts out differently.
void stable_sort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    if (count < 2) {
        return;
    }
    const size_t half = count / 2;
    char* right = (char*)items + half * size;
    stable_sort(items, half, size, compare);
    stable_sort(right, count - half, size, compare);
    char* const copy = malloc(half * size);
    if (copy == NULL) {
        abort();
    }
    const char* left = memcpy(copy, items, half * size);
    const char* const end = (char*)items + count * size;
    for (char* to = items; left < copy + half * size; to += size) {
        const int takesRight = right < end && compare(left, right) > 0;
        memcpy(to, takesRight ? right : left, size);
        right += takesRight ? size : 0;
        left += takesRight ? 0 : size;
    }
    free(copy);
}
