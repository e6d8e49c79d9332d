// What libundercroft's C entry point adds to the generator's own time. Its object files are linked
// in, since the shared library and this program would both register the protos.
#define UNDERCROFT_NO_SHORT_NAME

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/bindings/c/undercroft.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 500;

class Library {
 public:
  // The reply is copied, as a game must do to keep it.
  void Generate(int encoding, const std::string& request) const {
    const undercroft_reply keep = [](void* user, const void* data, size_t size) {
      static_cast<std::string*>(user)->assign(static_cast<const char*>(data), size);
      return 0;
    };
    std::string reply;
    const int code = undercroft_call(handle_.get(), "Generate", encoding, request.data(),
                                     request.size(), keep, &reply);
    if (code != 0) throw std::runtime_error(reply);
  }

 private:
  std::unique_ptr<undercroft_handle, decltype(&undercroft_close)> handle_{undercroft_open(nullptr),
                                                                          undercroft_close};
};

}  // namespace

void TimeLibrary() {
  const Library library;
  const auto protobuf = [&](int seed) {
    v1::GenerateRequest request;
    request.mutable_spec()->set_seed(absl::StrCat(seed));
    library.Generate(UNDERCROFT_PROTOBUF, request.SerializeAsString());
  };
  const auto json = [&](int seed) {
    library.Generate(UNDERCROFT_JSON, absl::StrCat(R"({"spec": {"seed": ")", seed, R"("}})"));
  };
  const std::vector<Times> times =
      Time({DungeonsOf(LoadBuiltIn("crypt"), kSeeds), {kSeeds, protobuf}, {kSeeds, json}});
  absl::PrintF("  median us: core %.0f, as protobuf %.0f, as JSON %.0f\n", times[0].median(),
               times[1].median(), times[2].median());
  // The service's target, with no network to allow for.
  AtMost("as protobuf, over the core", times[1].median() / times[0].median(), 1.5);

  const auto first_call = [](int /*seed*/) {
    Library().Generate(UNDERCROFT_JSON, R"({"spec": {"seed": "1"}})");
  };
  absl::PrintF("  median ms to open a handle, make its first dungeon and close it: %.1f\n",
               Time({{15, first_call}})[0].median() / 1e3);
}

}  // namespace undercroft::bench
