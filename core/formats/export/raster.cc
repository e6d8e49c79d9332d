#include "core/formats/export/raster.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/formats/export/font.h"

namespace undercroft::picture {
namespace {

constexpr int kBandPixels = 1 << 21;  // 8 MB of colours; smaller bands walk every shape more often.

// Sums of coverage drift along a row. These keep a shape's inside solid and its outside clean.
constexpr float kCoverageBoost = 1.01F;
constexpr float kLeastCoverage = 0.02F;

// From a panel's units to a band's pixels.
struct Transform {
  Vec offset;
  float scale = 1;

  Vec operator()(Vec at) const { return at * scale + offset; }
};

// The pixels that a box from `low` to `high` touches, with `margin` pixels round it.
Rect PixelsOf(Vec low, Vec high, float margin) {
  const auto floor = [](float value) { return static_cast<int>(std::floor(value)); };
  return Rect::Spanning({floor(low.x - margin), floor(low.y - margin)},
                        {floor(high.x + margin), floor(high.y + margin)});
}

Rect PixelsOf(const Paths& paths, const Transform& transform) {
  constexpr float kFar = std::numeric_limits<float>::max();
  Vec low = {kFar, kFar};
  Vec high = {-kFar, -kFar};
  for (const Path& path : paths) {
    for (const Vec at : path) {
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
  }
  return low.x > high.x ? Rect{} : PixelsOf(transform(low), transform(high), 0);
}

// Adds what one edge changes in the coverage from each pixel to the next on its right.
void AddEdge(Vec from, Vec to, const Rect& box, std::vector<float>& changes) {
  if (from.y == to.y) return;
  const float winding = from.y < to.y ? 1 : -1;
  if (to.y < from.y) std::swap(from, to);
  const float slope = (to.x - from.x) / (to.y - from.y);
  const auto x_at = [&](float y) {
    return std::clamp(from.x + (y - from.y) * slope, 0.0F, static_cast<float>(box.width));
  };
  const int end_row = std::min(box.height, static_cast<int>(std::ceil(to.y)));
  for (int row = std::max(0, static_cast<int>(from.y)); row < end_row; ++row) {
    const float top = std::max(from.y, static_cast<float>(row));
    const float bottom = std::min(to.y, static_cast<float>(row + 1));
    const float left = std::min(x_at(top), x_at(bottom));
    const float right = std::max(x_at(top), x_at(bottom));
    float* line = &changes[static_cast<size_t>(row) * (box.width + 2)];
    for (int column = static_cast<int>(left); column <= static_cast<int>(right); ++column) {
      const auto start = static_cast<float>(column);
      const float enters = std::max(left, start);
      const float leaves = std::min(right, start + 1);
      const float share = right > left ? (leaves - enters) / (right - left) : 1;
      const float rise = winding * (bottom - top) * share;
      const float outside = (enters + leaves) / 2 - start;
      line[column] += rise * (1 - outside);
      line[column + 1] += rise * outside;
    }
  }
}

class Band {
 public:
  explicit Band(WorkMeter& meter) : meter_(meter) {}

  // Paints rows `top` to `top + height` of the drawing.
  void Paint(const Drawing& drawing, int top, int height) {
    area_ = {0, 0, drawing.width, height};
    pixels_.assign(area_.area(), drawing.background);
    for (const Panel& panel : drawing.panels) {
      const Transform transform = {panel.origin - CornerOf({0, top}), panel.scale};
      for (const Layer& layer : panel.layers) Paint(layer, transform);
    }
  }

  absl::Span<const Color> Row(int row) const {
    return absl::MakeSpan(pixels_).subspan(static_cast<size_t>(row) * area_.width, area_.width);
  }

 private:
  void Paint(const Layer& layer, const Transform& transform) {
    if (!meter_.Spend()) return;
    clip_.clear();
    if (!layer.clip.empty()) {
      if (Intersection(PixelsOf(layer.clip, transform), area_).empty()) return;
      clip_.resize(pixels_.size());
      Cover(layer.clip, transform, [&](int pixel, float coverage) {
        clip_[pixel] = static_cast<uint8_t>(coverage * 255);
      });
    }
    for (const Mark& mark : layer.marks) {
      for (const Vec place : mark.places) {
        if (!meter_.Spend()) return;
        for (const Shape& shape : mark.symbol) Paint(shape, {transform(place), transform.scale});
      }
    }
    clip_.clear();
    for (const Label& label : layer.labels) {
      if (!meter_.Spend(std::ssize(label.text))) return;
      const Vec reach = {WidthOf(label.text, label.height), 0};
      const Rect box = PixelsOf(transform(label.at - reach), transform(label.at + reach),
                                2 * label.height * transform.scale);
      if (!Intersection(box, area_).empty()) Paint(Lettering(label), transform);
    }
  }

  void Paint(const Shape& shape, const Transform& transform) {
    if (shape.width == 0) {
      Cover(shape.paths, transform,
            [&](int pixel, float coverage) { Blend(pixel, shape.color, coverage); });
      return;
    }
    const float radius = shape.width * transform.scale / 2;
    for (const Path& path : shape.paths) {
      for (size_t i = path.size() == 1 ? 0 : 1; i < path.size() && meter_.Spend(); ++i) {
        Stroke(transform(path[i == 0 ? 0 : i - 1]), transform(path[i]), radius, shape.color);
      }
    }
  }

  // Calls `visit(pixel, coverage)` for each pixel inside the paths.
  template <typename Visit>
  void Cover(const Paths& paths, const Transform& transform, Visit visit) {
    const Rect box = Intersection(PixelsOf(paths, transform), area_);
    if (box.empty()) return;
    changes_.assign(static_cast<size_t>(box.width + 2) * box.height, 0);
    const Transform into_box = {transform.offset - CornerOf({box.x, box.y}), transform.scale};
    for (const Path& path : paths) {
      for (size_t i = 0; i < path.size() && meter_.Spend(); ++i) {
        AddEdge(into_box(path[i]), into_box(path[(i + 1) % path.size()]), box, changes_);
      }
    }
    for (int y = 0; y < box.height && meter_.Spend(box.width); ++y) {
      float sum = 0;
      for (int x = 0; x < box.width; ++x) {
        sum += changes_[static_cast<size_t>(y) * (box.width + 2) + x];
        const float coverage = std::min(1.0F, std::abs(sum) * kCoverageBoost);
        if (coverage > kLeastCoverage) visit((box.y + y) * area_.width + box.x + x, coverage);
      }
    }
  }

  void Stroke(Vec from, Vec to, float radius, Color color) {
    const Rect box = Intersection(
        area_, PixelsOf({std::min(from.x, to.x), std::min(from.y, to.y)},
                        {std::max(from.x, to.x), std::max(from.y, to.y)}, radius + 0.5F));
    if (box.empty()) return;
    const Vec along = to - from;
    const float inverse = 1 / std::max(1e-6F, along.x * along.x + along.y * along.y);
    const float reach = radius + 0.5F;
    const float strength = std::min(1.0F, 2 * radius);
    for (int y = box.y; y < box.bottom() && meter_.Spend(box.width); ++y) {
      for (int x = box.x; x < box.right(); ++x) {
        const Vec at = MiddleOf(Point{x, y}) - from;
        const float nearest = std::clamp((at.x * along.x + at.y * along.y) * inverse, 0.0F, 1.0F);
        const Vec away = at - along * nearest;
        const float squared = away.x * away.x + away.y * away.y;
        if (squared >= reach * reach) continue;
        Blend(y * area_.width + x, color, std::min(strength, reach - std::sqrt(squared)));
      }
    }
  }

  void Blend(int pixel, Color color, float coverage) {
    if (!clip_.empty()) coverage *= static_cast<float>(clip_[pixel]) / 255;
    pixels_[pixel] = Mix(pixels_[pixel], color, static_cast<uint32_t>(coverage * 256.5F));
  }

  WorkMeter& meter_;
  Rect area_;
  std::vector<Color> pixels_;
  std::vector<uint8_t> clip_;  // Coverage by pixel; empty for no clipping.
  std::vector<float> changes_;
};

}  // namespace

void Rasterize(const Drawing& drawing, WorkMeter& meter,
               absl::FunctionRef<bool(absl::Span<const Color>)> take_row) {
  const int band_rows = std::max(1, kBandPixels / drawing.width);
  Band band(meter);
  for (int top = 0; top < drawing.height; top += band_rows) {
    const int rows = std::min(band_rows, drawing.height - top);
    band.Paint(drawing, top, rows);
    for (int row = 0; row < rows; ++row) {
      if (!meter.Spend(drawing.width) || !take_row(band.Row(row))) return;
    }
  }
}

}  // namespace undercroft::picture
