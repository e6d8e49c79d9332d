#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/export/contours.h"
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

// Makes libpng calls, which report errors by longjmp. `calls` must own nothing.
bool Succeeds(png_structp png, absl::FunctionRef<void()> calls) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  calls();
  return true;
}

}  // namespace

absl::StatusOr<std::string> WritePng(const Drawing& drawing, Observer* observer) {
  if (int64_t{drawing.width} * drawing.height > kMaxPicturePixels) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a picture of ", drawing.width, " x ", drawing.height, " is past the limit of ",
        kMaxPicturePixels, " pixels; use fewer pixels to a cell"));
  }
  Palette palette(drawing);
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  bool ok =
      info != nullptr && Succeeds(png, [&] {
        png_set_write_fn(png, &file, Append, [](png_structp) {});
        png_set_IHDR(png, info, drawing.width, drawing.height, 8, PNG_COLOR_TYPE_PALETTE,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_PLTE(png, info, palette.entries().data(), Count(palette.entries()));
        png_write_info(png, info);
      });
  std::vector<png_byte> indexes(drawing.width);
  bool cancelled = false;
  Rasterize(drawing, [&](absl::Span<const Color> row) {
    std::ranges::transform(row, indexes.begin(), [&](Color c) { return palette.IndexOf(c); });
    ok = ok && Succeeds(png, [&] { png_write_row(png, indexes.data()); });
    cancelled = observer != nullptr && observer->Cancelled();
    return ok && !cancelled;
  });
  ok = ok && !cancelled && Succeeds(png, [&] { png_write_end(png, info); });
  png_destroy_write_struct(&png, &info);
  if (cancelled) return absl::CancelledError("the export was cancelled");
  if (!ok) return absl::InternalError("libpng could not write the picture");
  return file;
}

absl::StatusOr<std::string> WritePng(int width, int height, absl::FunctionRef<Color(Point)> pixel) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(width),
                     .height = static_cast<png_uint_32>(height),
                     .format = PNG_FORMAT_RGBA};
  std::vector<png_byte> bytes;
  bytes.reserve(size_t{4} * width * height);
  ForEachTile({0, 0, width, height}, [&](Point at) {
    const Color color = pixel(at);
    const png_color channels = Channels(color);
    const png_byte alpha = color == kTransparent ? 0 : 255;
    bytes.insert(bytes.end(), {channels.red, channels.green, channels.blue, alpha});
  });
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, 0);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, bytes.data(), 0, nullptr) == 0) {
    return absl::InternalError("libpng could not write the picture");
  }
  return file.substr(0, size);
}

}  // namespace undercroft::picture
