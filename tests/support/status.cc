#include "tests/support/status.h"

#include <stdexcept>

namespace undercroft {

void OrFail(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

}  // namespace undercroft
