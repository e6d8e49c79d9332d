// Keys from stdin, and a terminal taken over for a game.
#pragma once

#include <termios.h>

#include <optional>
#include <string>
#include <vector>

namespace undercroft {

inline constexpr char kResizedKey = '\f';

// Waits for a key. Arrows come as h, j, k and l. None at the end of input, on Ctrl-C or Ctrl-D, and
// when a Terminal's process is told to end.
std::optional<char> ReadKey();

// While it lives, keys arrive unechoed and at once, and the screen is the game's own.
class Terminal {
 public:
  // Whether both stdin and stdout are terminals.
  static bool Present();

  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  struct Size {
    int columns = 0;
    int rows = 0;
  };
  static Size size();
  static void Show(const std::vector<std::string>& lines);

 private:
  termios before_ = {};
};

}  // namespace undercroft
