/* Prints "RECIPE SEED DIGEST" for seeds from 1, and on stderr the CPU seconds that they took.
 *
 *   digests OPTIONS digest|whole SEEDS RECIPE...
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "undercroft.h"

static int print_digest(void* user, const void* data, size_t size) {
  const char* field = "\"digest\":\"";
  const char* found = strstr(data, field);
  (void)size;
  printf("%s %.*s\n", (const char*)user, found ? 32 : 1024, found ? found + strlen(field) : (const char*)data);
  return 0;
}

int main(int argc, char** argv) {
  undercroft* service = undercroft_open_with_error(argv[1], print_digest, "open");
  const char* digest_only = strcmp(argv[2], "digest") == 0 ? "true" : "false";
  const clock_t start = clock();
  int failed = 0;
  for (int recipe = 4; recipe < argc; ++recipe) {
    for (int seed = 1; seed <= atoi(argv[3]); ++seed) {
      char label[200];
      char request[300];
      snprintf(label, sizeof label, "%s %d", argv[recipe], seed);
      snprintf(request, sizeof request, "{\"spec\": {\"recipe\": \"%s\", \"seed\": \"%d\"}, \"digestOnly\": %s}",
               argv[recipe], seed, digest_only);
      failed |= undercroft_call(service, "Generate", UNDERCROFT_JSON, request, strlen(request), print_digest, label);
    }
  }
  fprintf(stderr, "%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
  undercroft_close(service);
  return failed;
}
