// A libFuzzer target: any bytes, read as a saved dungeon and verified.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "core/verify/verify.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const undercroft::LoadedRecipe crypt = *undercroft::LoadRecipe({});
  const auto run = undercroft::ParseSavedRun({reinterpret_cast<const char*>(data), size});
  if (!run.ok()) return 0;
  const auto dungeon = undercroft::UncheckedFromMessage(run->floors(0));
  if (!dungeon.ok()) return 0;
  undercroft::ComputeDigests(*dungeon);
  std::vector<undercroft::Fault> faults = undercroft::CheckGuarantees(*dungeon);
  if (!faults.empty()) return 0;
  if (!undercroft::CheckForm(*dungeon).ok()) __builtin_trap();
  undercroft::CheckRules(crypt.recipe, *dungeon, faults);
  return 0;
}
