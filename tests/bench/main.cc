// undercroft-bench [SECTION]...: run from the project's root. A missed target is reported, but is
// no error: times depend on the machine.
#include <algorithm>
#include <exception>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/program/heap.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

struct Section {
  const char* name;
  const char* title;
  void (*run)();
};

constexpr Section kSections[] = {
    {"instructions", "one dungeon, without start-up and loading", CountInstructions},
    {"peers", "a verified dungeon beside rot.js and libtcod, which do less", ComparePeers},
    {"passes", "mean microseconds in each pass, all attempts included", TimePasses},
    {"growth", "40, 400 and 2,000 rooms", MeasureGrowth},
    {"flows", "drawn graphs as whole dungeons", TimeFlows},
    {"runs", "ten floors beside one", TimeRuns},
    {"reach", "a crypt of 2,000 rooms with one far-reaching rule, over the plain one",
     TimeFarRules},
    {"service", "Generate over loopback", TimeService},
    {"library", "Generate through libundercroft's C entry point", TimeLibrary},
    {"deltas", "a party's tour of every room of a crypt", MeasureDeltas},
    {"play", "EnterRoom and GetPlayerView on a known crypt, over loopback", TimePlay},
    {"cli", "the undercroft command", TimeCommand},
};

int Main(const std::vector<std::string>& chosen) {
  for (const std::string& name : chosen) {
    if (std::ranges::count(kSections, name, &Section::name) > 0) continue;
    absl::FPrintF(stderr, "usage: ./dev bench [SECTION]...\n");
    for (const Section& known : kSections) {
      absl::FPrintF(stderr, "  %-12s %s\n", known.name, known.title);
    }
    return 2;
  }
  setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const Section& section : kSections) {
    if (!chosen.empty() && std::ranges::count(chosen, section.name) == 0) continue;
    absl::PrintF("\n%s: %s\n", section.name, section.title);
    section.run();
  }
  absl::PrintF("\ntargets missed: %d\n", Misses());
  return 0;
}

}  // namespace
}  // namespace undercroft::bench

int main(int argc, char** argv) {
  undercroft::KeepFreedMemory();  // As the server and the CLI do.
  try {
    return undercroft::bench::Main({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    absl::FPrintF(stderr, "undercroft-bench: %s\n", error.what());
    return 1;
  }
}
