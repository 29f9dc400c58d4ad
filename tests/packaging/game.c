/* The least that shows a game to be linked with a sound thorp. */
#include <stdio.h>
#include <thorp/thorp.h>

int main(void) {
    if (thorp_self_test(1) != THORP_OK) {
        puts(thorp_last_error());
        return 1;
    }
    printf("thorp %s is sound\n", thorp_version_string());
    return 0;
}
