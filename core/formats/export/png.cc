#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/export/export.h"
#include "core/formats/export/raster.h"
#include "core/formats/export/theme.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

png_color Channels(Color color) {
  return {static_cast<png_byte>(color >> 16U), static_cast<png_byte>(color >> 8U),
          static_cast<png_byte>(color)};
}

// Weighted as the eye is: most for green, and least for blue.
int Difference(png_color a, png_color b) {
  const auto squared = [](int value) { return value * value; };
  return 2 * squared(a.red - b.red) + 3 * squared(a.green - b.green) + squared(a.blue - b.blue);
}

// A drawing's own colours, and the blends that antialiasing makes of them most often. With it a
// file is a third of the size, and can still be written a row at a time.
class Palette {
 public:
  explicit Palette(const Drawing& drawing) {
    std::set<Color> used = {drawing.background};
    for (const Panel& panel : drawing.panels) {
      for (const Layer& layer : panel.layers) {
        for (const Label& label : layer.labels) used.insert(label.color);
        for (const Mark& mark : layer.marks) {
          for (const Shape& shape : mark.symbol) used.insert(shape.color);
        }
      }
    }
    for (const Color color : used) Add(color, 0);
    // About 9 steps in each channel, which the eye does not tell apart along an edge.
    constexpr int kTooAlike = 500;
    for (const uint32_t share : {128, 64, 192}) {
      for (const Color ground : {kFloor, kInk, kPaper}) {
        for (const Color color : used) Add(Mix(color, ground, share), kTooAlike);
      }
    }
  }

  const std::vector<png_color>& entries() const { return entries_; }

  png_byte IndexOf(Color color) {
    constexpr uint32_t kGoldenRatio = 2654435761U;  // Of 2^32. It spreads like colours apart.
    Known& known = known_[(color * kGoldenRatio) >> (32 - kKnownBits)];
    if (known.color != color) known = {color, Nearest(Channels(color))};
    return known.index;
  }

 private:
  static constexpr unsigned kKnownBits = 14;  // A map has a few thousand blends.

  struct Known {
    Color color = ~Color{0};
    png_byte index = 0;
  };

  png_byte Nearest(png_color color) const {
    const auto nearest = std::ranges::min_element(
        entries_, {}, [&](png_color entry) { return Difference(entry, color); });
    return static_cast<png_byte>(nearest - entries_.begin());
  }

  void Add(Color color, int least_difference) {
    const png_color entry = Channels(color);
    if (entries_.size() == PNG_MAX_PALETTE_LENGTH) return;
    if (entries_.empty() || Difference(entries_[Nearest(entry)], entry) > least_difference) {
      entries_.push_back(entry);
    }
  }

  std::vector<png_color> entries_;
  std::vector<Known> known_ = std::vector<Known>(1U << kKnownBits);
};

void Append(png_structp png, png_bytep bytes, size_t size) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(bytes, bytes + size);
}

// Makes a PNG a row at a time. A pixel is an index into the palette or, where that is empty, four
// bytes of red, green, blue and alpha.
class Encoder {
 public:
  Encoder(int width, int height, const std::vector<png_color>& palette) {
    Try([&] {
      png_set_write_fn(png_, &file_, Append, [](png_structp) {});
      png_set_IHDR(png_, info_, width, height, 8,
                   palette.empty() ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_PALETTE,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      if (palette.empty()) {
        png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
      } else {
        png_set_PLTE(png_, info_, palette.data(), Count(palette));
      }
      png_write_info(png_, info_);
    });
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  bool AddRow(const std::vector<png_byte>& row) {
    return Try([&] { png_write_row(png_, row.data()); });
  }

  absl::StatusOr<std::string> Finish() {
    if (Try([&] { png_write_end(png_, info_); })) return std::move(file_);
    return absl::InternalError("libpng could not write the picture");
  }

 private:
  // Makes libpng calls, which report errors by longjmp, unless one has failed already. `calls` must
  // own nothing.
  bool Try(absl::FunctionRef<void()> calls) {
    if (!ok_) return false;
    if (setjmp(png_jmpbuf(png_)) == 0) {
      calls();
    } else {
      ok_ = false;
    }
    return ok_;
  }

  std::string file_;
  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info_ = png_create_info_struct(png_);
  bool ok_ = info_ != nullptr;
};

}  // namespace

absl::StatusOr<std::string> WritePng(const Drawing& drawing, WorkMeter& meter) {
  if (int64_t{drawing.width} * drawing.height > kMaxPicturePixels) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a picture of ", drawing.width, " x ", drawing.height, " is past the limit of ",
        kMaxPicturePixels, " pixels; use fewer pixels to a cell"));
  }
  if (meter.Ask()) return "";  // The drawing may have no size.
  Palette palette(drawing);
  Encoder encoder(drawing.width, drawing.height, palette.entries());
  std::vector<png_byte> indexes(drawing.width);
  Rasterize(drawing, meter, [&](absl::Span<const Color> row) {
    std::ranges::transform(row, indexes.begin(), [&](Color c) { return palette.IndexOf(c); });
    return encoder.AddRow(indexes);
  });
  if (meter.cancelled()) return "";
  return encoder.Finish();
}

absl::StatusOr<std::string> WritePng(int width, int height, WorkMeter& meter,
                                     absl::FunctionRef<Color(Point)> pixel) {
  Encoder encoder(width, height, {});
  std::vector<png_byte> row;
  for (int y = 0; y < height; ++y) {
    if (!meter.Spend(width)) return "";
    row.clear();
    for (int x = 0; x < width; ++x) {
      const Color color = pixel({x, y});
      const png_color channels = Channels(color);
      const png_byte alpha = color == kTransparent ? 0 : 255;
      row.insert(row.end(), {channels.red, channels.green, channels.blue, alpha});
    }
    encoder.AddRow(row);
  }
  return encoder.Finish();
}

}  // namespace undercroft::picture
