// An analysis as people read it.
#pragma once

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "undercroft/v1/analysis.pb.h"

namespace undercroft {

std::string TextReport(const v1::Analysis& analysis);

// One page that loads nothing and has no scripts.
std::string HtmlReport(const v1::Analysis& analysis);

// The same for the floors of a run: a table that compares them, and then each in turn. There must
// be at least one.
std::string TextReport(absl::Span<const v1::Analysis> floors);
std::string HtmlReport(absl::Span<const v1::Analysis> floors);

// The words that both reports share. They hold the user's text as it is, not yet escaped.
namespace report {

std::string Title(const v1::Analysis& analysis);
// The same without the floor.
std::string RunTitle(const v1::Analysis& analysis);

struct Headline {
  std::string figure;
  std::string meaning;
};
std::vector<Headline> Headlines(const v1::Analysis& analysis);

// A heading, and then a row for each rule.
std::vector<std::vector<std::string>> RuleTable(const v1::Analysis& analysis);

// A heading, and then a row for each floor.
std::vector<std::vector<std::string>> FloorTable(absl::Span<const v1::Analysis> floors);

// Such as "a and b".
std::string RulesOf(const v1::RuleInteraction& interaction);
// Such as "3, 17, 40 and 12 more".
std::string SeedsOf(const v1::RuleInteraction& interaction);

}  // namespace report
}  // namespace undercroft
