// Another program, with pipes to its stdin and stdout.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace undercroft::bench {

// It is ended, if it has not ended itself, with this object.
class Child {
 public:
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void WriteLine(const std::string& line) const;
  std::string ReadLine();
  // Ends its input, reads all that is left, and requires exit code 0.
  void Finish();
  double PeakResidentBytes() const;

 private:
  std::string program_;
  int pid_ = 0;
  int input_ = -1;
  FILE* output_ = nullptr;
};

}  // namespace undercroft::bench
