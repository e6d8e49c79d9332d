// Command lines. Only flags.cc includes CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace undercroft {

inline constexpr int kExitUnmet = 1;     // A valid request that could not be met.
inline constexpr int kExitBadInput = 2;  // Bad usage or bad input.

// Declares the flags of a program or of one of its commands. `names` is like "-o,--output"; a name
// with no dash, like "FILE", is a positional argument. Parsing writes to `value`, which must live
// until then, and whose present value is the default.
class Flags {
 public:
  // With an `environment_prefix`, --some-flag can also be given as <prefix>SOME_FLAG. A variable
  // that is set but empty is refused.
  Flags(const std::string& program, const std::string& description,
        std::string environment_prefix = "");

  // `placeholder` stands for the value in the help, like "PATH".
  void Text(const std::string& names, const std::string& placeholder, std::string& value,
            const std::string& help);
  void Text(const std::string& names, const std::string& placeholder,
            std::optional<std::string>& value, const std::string& help);
  void Repeated(const std::string& names, const std::string& placeholder,
                std::vector<std::string>& values, const std::string& help);
  // In any letter case. `value` becomes one of `choices`, which are in lower case.
  void Choice(const std::string& names, const std::vector<std::string>& choices, std::string& value,
              const std::string& help);
  void Number(const std::string& names, int min, int max, int& value, const std::string& help);
  void Switch(const std::string& names, bool& value, const std::string& help);
  // For a flag or positional argument that has been declared.
  void Require(const std::string& name);

  // Once a program has commands, its command line must name one.
  Flags AddCommand(const std::string& name, const std::string& summary);
  // Whether the command line named this command.
  bool chosen() const;

  // Returns an exit code if the program is to end now, having printed help or an error.
  std::optional<int> Parse(int argc, char** argv);

 private:
  Flags(std::shared_ptr<CLI::App> root, CLI::App* app) : root_(std::move(root)), app_(app) {}
  CLI::Option* Add(const std::string& names, const std::string& placeholder,
                   const std::string& help, std::function<void(const std::string&)> take);
  std::string VariableOf(const std::string& flag) const;
  // Where a bad value may have come from.
  std::string SourcesOf(const std::string& names) const;
  CLI::Option* WithEnvironment(CLI::Option* option) const;

  std::shared_ptr<CLI::App> root_;
  CLI::App* app_;
  std::string environment_prefix_;
};

}  // namespace undercroft
