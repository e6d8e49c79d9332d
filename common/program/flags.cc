#include "common/program/flags.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/program/printable.h"
#include "core/base/limits.h"

namespace undercroft {
namespace {

constexpr const char* kEmptyValue = "the value is empty";

// An unset shell variable leaves `--flag=` or `VARIABLE=`. CLI11 would take the first to turn a
// switch on, and the second to mean the default: either can silently turn a check off.
void RefuseEmptyArguments(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    const absl::string_view word = argv[i];
    if (absl::StartsWith(word, "--") && word.find('=') == word.size() - 1) {
      throw CLI::ValidationError(std::string(word.substr(0, word.size() - 1)), kEmptyValue);
    }
  }
}

void RefuseEmptyVariables(const CLI::App& app) {
  for (const CLI::Option* option : app.get_options()) {
    const char* value = std::getenv(option->get_envname().c_str());
    if (option->count() == 0 && value != nullptr && *value == '\0') {
      throw CLI::ValidationError(option->get_envname(),
                                 absl::StrCat(kEmptyValue, "; give it one, or unset it"));
    }
  }
}

}  // namespace

Flags::Flags(const std::string& program, const std::string& description,
             std::string environment_prefix)
    : root_(std::make_shared<CLI::App>(description, program)),
      app_(root_.get()),
      environment_prefix_(std::move(environment_prefix)) {
  app_->get_formatter()->column_width(32);
  app_->set_version_flag("--version", absl::StrCat(program, " " UNDERCROFT_VERSION,
                                                   " (generator version ", kGeneratorVersion, ")"));
}

std::string Flags::VariableOf(const std::string& flag) const {
  return environment_prefix_ +
         absl::AsciiStrToUpper(absl::StrReplaceAll(flag, {{"--", ""}, {"-", "_"}}));
}

std::string Flags::SourcesOf(const std::string& names) const {
  return environment_prefix_.empty() ? names : absl::StrCat(names, " or ", VariableOf(names));
}

CLI::Option* Flags::WithEnvironment(CLI::Option* option) const {
  if (environment_prefix_.empty()) return option;
  return option->envname(VariableOf(option->get_single_name()));
}

CLI::Option* Flags::Add(const std::string& names, const std::string& placeholder,
                        const std::string& help, std::function<void(const std::string&)> take) {
  const CLI::callback_t take_all = [take = std::move(take)](const CLI::results_t& values) {
    for (const std::string& value : values) take(value);
    return true;
  };
  return WithEnvironment(app_->add_option(names, take_all, help)->type_name(placeholder));
}

void Flags::Text(const std::string& names, const std::string& placeholder, std::string& value,
                 const std::string& help) {
  // An empty value, as from an unset shell variable, would silently mean the default.
  Add(names, placeholder, help, [&value, names](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(names, kEmptyValue);
    value = text;
  })->default_str(value);
}

void Flags::Text(const std::string& names, const std::string& placeholder,
                 std::optional<std::string>& value, const std::string& help) {
  Add(names, placeholder, help, [&value](const std::string& text) { value = text; });
}

void Flags::Repeated(const std::string& names, const std::string& placeholder,
                     std::vector<std::string>& values, const std::string& help) {
  Add(names, placeholder, help, [&values](const std::string& text) {
    values.push_back(text);
  })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Flags::Choice(const std::string& names, const std::vector<std::string>& choices,
                   std::string& value, const std::string& help) {
  Add(names, absl::StrJoin(choices, "|"), help,
      [&value, names = SourcesOf(names), choices](const std::string& text) {
        value = absl::AsciiStrToLower(text);
        if (std::ranges::count(choices, value) > 0) return;
        throw CLI::ValidationError(
            names, absl::StrCat("\"", text, "\" is not one of ", absl::StrJoin(choices, ", ")));
      })
      ->default_str(value);
}

void Flags::Number(const std::string& names, int min, int max, int& value,
                   const std::string& help) {
  Add(names, "N", help, [&value, names = SourcesOf(names), min, max](const std::string& text) {
    if (absl::SimpleAtoi(text, &value) && value >= min && value <= max) return;
    throw CLI::ValidationError(
        names, absl::StrCat("\"", text, "\" is not a whole number from ", min, " to ", max));
  })->default_str(value >= min ? std::to_string(value) : "");
}

void Flags::Switch(const std::string& names, bool& value, const std::string& help) {
  WithEnvironment(app_->add_flag(names, value, help));
}

void Flags::Require(const std::string& name) { app_->get_option(name)->required(); }

Flags Flags::AddCommand(const std::string& name, const std::string& summary) {
  app_->require_subcommand(0, 1);
  return {root_, app_->add_subcommand(name, summary)};
}

bool Flags::chosen() const { return app_->parsed(); }

std::optional<int> Flags::Parse(int argc, char** argv) {
  try {
    RefuseEmptyArguments(argc, argv);
    app_->parse(argc, argv);
    RefuseEmptyVariables(*app_);
  } catch (const CLI::Success& request) {
    return app_->exit(request);
  } catch (const CLI::ParseError& error) {
    std::cerr << app_->get_name() << ": " << Printable(error.what()) << " (see --help)\n";
    return kExitBadInput;
  }
  if (app_->get_require_subcommand_max() == 0 || !app_->get_subcommands().empty()) {
    return std::nullopt;
  }
  std::cerr << app_->help();
  return kExitBadInput;
}

}  // namespace undercroft
