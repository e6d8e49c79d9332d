// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define UC_RETURN_IF_ERROR(expression)                                            \
  do {                                                                            \
    if (absl::Status uc_status = (expression); !uc_status.ok()) return uc_status; \
  } while (false)

#define UC_JOIN_INNER(a, b) a##b
#define UC_JOIN(a, b) UC_JOIN_INNER(a, b)

// `target` may declare a variable: UC_ASSIGN_OR_RETURN(const Plan plan, MakePlan());
#define UC_ASSIGN_OR_RETURN(target, expression)                                         \
  auto UC_JOIN(uc_result, __LINE__) = (expression);                                     \
  if (!UC_JOIN(uc_result, __LINE__).ok()) return UC_JOIN(uc_result, __LINE__).status(); \
  target = *std::move(UC_JOIN(uc_result, __LINE__))  // NOLINT(bugprone-macro-parentheses)
