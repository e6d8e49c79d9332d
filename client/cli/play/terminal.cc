#include "client/cli/play/terminal.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace undercroft {
namespace {

constexpr char kEscape = '\x1b';
constexpr char kControlC = '\x03';
constexpr char kControlD = '\x04';
// A signal may go to any thread, so it does not always interrupt the wait.
constexpr int kPollMilliseconds = 100;

std::atomic<bool> ending = false;
std::atomic<bool> resized = false;

void OnSignal(int signal) { (signal == SIGWINCH ? resized : ending) = true; }

bool Waiting() {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, kPollMilliseconds) > 0;
}

std::optional<char> ReadByte() {
  char byte = 0;
  if (read(STDIN_FILENO, &byte, 1) != 1) return std::nullopt;
  return byte;
}

// The rest of an escape sequence: the letter that walks as that arrow does, or a space.
char ReadArrow() {
  if (!Waiting()) return ' ';
  char byte = ReadByte().value_or(' ');
  if (byte != '[' && byte != 'O') return byte;
  do {
    byte = Waiting() ? ReadByte().value_or('~') : '~';
  } while (byte >= ' ' && byte < '@');
  return byte >= 'A' && byte <= 'D' ? "kjlh"[byte - 'A'] : ' ';
}

void Write(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace

std::optional<char> ReadKey() {
  while (!Waiting()) {
    if (ending) return std::nullopt;
    if (resized.exchange(false)) return kResizedKey;
  }
  const std::optional<char> key = ReadByte();
  if (key == kControlC || key == kControlD) return std::nullopt;
  return key == kEscape ? ReadArrow() : key;
}

bool Terminal::Present() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

Terminal::Terminal() {
  tcgetattr(STDIN_FILENO, &before_);
  termios raw = before_;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGWINCH}) std::signal(signal, OnSignal);
  Write("\x1b[?1049h\x1b[?25l\x1b[?7l");  // Another screen, no cursor, no wrapping.
}

Terminal::~Terminal() {
  Write("\x1b[?7h\x1b[?25h\x1b[?1049l");
  tcsetattr(STDIN_FILENO, TCSANOW, &before_);
}

Terminal::Size Terminal::size() {
  winsize window = {};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  if (window.ws_col == 0 || window.ws_row == 0) return {80, 24};
  return {window.ws_col, window.ws_row};
}

void Terminal::Show(const std::vector<std::string>& lines) {
  Write(absl::StrCat("\x1b[H\x1b[2K", absl::StrJoin(lines, "\n\x1b[2K")));
}

}  // namespace undercroft
