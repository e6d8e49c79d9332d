/* libundercroft: every method of DungeonService, in the caller's own process. The messages are
 * those of undercroft/v1/service.proto. It starts no thread, opens no socket and lets no exception
 * out. Several threads may use one handle at once. */
#ifndef UNDERCROFT_H_
#define UNDERCROFT_H_

/* NOLINTBEGIN: this is C. */
#include <stddef.h>

#if defined(_WIN32) && defined(UNDERCROFT_BUILDING)
#define UNDERCROFT_API __declspec(dllexport)
#else
#define UNDERCROFT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The recipes, and the caches that calls share. */
typedef struct undercroft_handle undercroft_handle;
/* The C++ libraries have a namespace of this name: a file that uses both defines the macro. */
#ifndef UNDERCROFT_NO_SHORT_NAME
typedef undercroft_handle undercroft;
#endif

enum { UNDERCROFT_JSON = 0, UNDERCROFT_PROTOBUF = 1 };

/* Takes one message or one error's text, on the thread of the call. The bytes last until it
 * returns, and a zero byte follows them. It returns non-zero to cancel the call. */
typedef int (*undercroft_reply)(void* user, const void* data, size_t size);

/* The release, such as "0.2.0". */
UNDERCROFT_API const char* undercroft_version(void);

/* `options_json` is null, or an object with any of "recipeDirectory", "recipeCacheMib" and
 * "dungeonCacheMib". Gives null if they are refused. */
UNDERCROFT_API undercroft_handle* undercroft_open(const char* options_json);

/* The same, but a refusal's text goes to `error`. */
UNDERCROFT_API undercroft_handle* undercroft_open_with_error(const char* options_json,
                                                             undercroft_reply error, void* user);

/* Calls a method, such as "Generate", on this thread. `reply` gets each message, in the request's
 * encoding. Gives a gRPC status code; unless that is 0, the last reply is its text, in UTF-8. */
UNDERCROFT_API int undercroft_call(undercroft_handle* handle, const char* method, int encoding,
                                   const void* request, size_t size, undercroft_reply reply,
                                   void* user);

/* The same, but the text goes to `error`, which may be null. So `reply` can act on each message of
 * a stream as it comes. */
UNDERCROFT_API int undercroft_call_with_error(undercroft_handle* handle, const char* method,
                                              int encoding, const void* request, size_t size,
                                              undercroft_reply reply, undercroft_reply error,
                                              void* user);

/* From any thread: ends the handle's calls in progress with CANCELLED (1). Later ones run as usual.
 */
UNDERCROFT_API void undercroft_cancel(undercroft_handle* handle);

/* No call may be in progress. Null is ignored. */
UNDERCROFT_API void undercroft_close(undercroft_handle* handle);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
