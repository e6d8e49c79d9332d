#include "tests/bench/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "absl/strings/str_cat.h"

namespace undercroft::bench {

Child::Child(std::vector<std::string> command) : program_(command[0]) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  int in[2];
  int out[2];
  if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0)
    throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  const int error = posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(in[0]);
  close(out[1]);
  if (error != 0) throw std::runtime_error("cannot run " + program_);
  input_ = in[1];
  output_ = fdopen(out[0], "r");
}

Child::~Child() {
  if (pid_ != 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  if (input_ >= 0) close(input_);
  fclose(output_);
}

void Child::WriteLine(const std::string& line) const {
  if (dprintf(input_, "%s\n", line.c_str()) < 0)
    throw std::runtime_error(program_ + " does not read");
}

std::string Child::ReadLine() {
  std::string line;
  for (int c = fgetc(output_); c != '\n'; c = fgetc(output_)) {
    if (c == EOF) throw std::runtime_error(program_ + " ended without a result");
    line += static_cast<char>(c);
  }
  return line;
}

void Child::Finish() {
  close(std::exchange(input_, -1));
  std::vector<char> unread(1 << 16);
  while (fread(unread.data(), 1, unread.size(), output_) > 0) {
  }
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  if (status != 0) throw std::runtime_error(program_ + " failed");
}

double Child::PeakResidentBytes() const {
  std::ifstream status(absl::StrCat("/proc/", pid_, "/status"));
  for (std::string word; status >> word;) {
    if (double kib = 0; word == "VmHWM:" && status >> kib) return kib * 1024;
  }
  throw std::runtime_error("cannot read the memory of " + program_);
}

}  // namespace undercroft::bench
