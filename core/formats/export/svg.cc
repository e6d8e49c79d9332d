#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/escape.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

// Lengths are written as whole hundredths of a panel's unit.
constexpr float kPrecision = 100;
constexpr float kCapitalsPerEm = 0.73F;

int Fixed(float length) { return static_cast<int>(std::lround(length * kPrecision)); }
Point Fixed(Vec at) { return {Fixed(at.x), Fixed(at.y)}; }

std::string PathData(const Paths& paths) {
  std::string data;
  for (const Path& path : paths) {
    Point pen = Fixed(path.front());
    absl::StrAppend(&data, "M", pen.x, " ", pen.y, path.size() == 1 ? "h.1" : "l");
    for (size_t i = 1; i < path.size(); ++i) {
      const Point step = Fixed(path[i]) - pen;
      absl::StrAppend(&data, i > 1 ? " " : "", step.x, " ", step.y);
      pen = pen + step;
    }
  }
  return data;
}

void Write(const Symbol& symbol, std::string& svg) {
  for (const Shape& shape : symbol) {
    if (shape.paths.empty()) continue;
    absl::StrAppend(&svg, "<path ",
                    shape.width == 0 ? absl::StrFormat(R"(fill="#%06x")", shape.color)
                                     : absl::StrFormat(R"(stroke="#%06x" stroke-width="%d")",
                                                       shape.color, Fixed(shape.width)),
                    " d=\"", PathData(shape.paths), "\"/>\n");
  }
}

void Write(const Mark& mark, int id, std::string& svg) {
  if (mark.places.empty()) return;
  const Point first = Fixed(mark.places.front());
  if (mark.places.size() == 1 && first == Point{}) {
    Write(mark.symbol, svg);
    return;
  }
  absl::StrAppend(&svg, "<defs><g id=\"m", id, "\">");
  Write(mark.symbol, svg);
  absl::StrAppend(&svg, "</g></defs>");
  for (const Vec place : mark.places) {
    absl::StrAppendFormat(&svg, "<use xlink:href=\"#m%d\" x=\"%d\" y=\"%d\"/>\n", id,
                          Fixed(place.x), Fixed(place.y));
  }
}

void Write(const Layer& layer, int& next_id, std::string& svg) {
  if (!layer.clip.empty()) {
    const int id = next_id++;
    absl::StrAppend(&svg, "<clipPath id=\"c", id, "\"><path d=\"", PathData(layer.clip),
                    "\"/></clipPath><g clip-path=\"url(#c", id, ")\">\n");
  }
  for (const Mark& mark : layer.marks) Write(mark, next_id++, svg);
  if (!layer.clip.empty()) svg += "</g>\n";
  for (const Label& label : layer.labels) {
    absl::StrAppendFormat(
        &svg, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\">%s</text>\n",
        Fixed(label.at.x), Fixed(label.at.y), Fixed(label.height / kCapitalsPerEm * 0.97F),
        label.color, EscapeMarkup(label.text));
  }
}

}  // namespace

std::string WriteSvg(const Drawing& drawing) {
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" fill="none" stroke-linecap="round" )"
      R"(stroke-linejoin="round" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" )"
      R"(xml:space="preserve"><title>%3$s</title><rect width="%1$d" height="%2$d" fill="#%4$06x"/>)",
      drawing.width, drawing.height, EscapeMarkup(drawing.title), drawing.background);
  int next_id = 0;
  for (const Panel& panel : drawing.panels) {
    absl::StrAppend(&svg, "<g transform=\"translate(", panel.origin.x, " ", panel.origin.y,
                    ") scale(", panel.scale / kPrecision, ")\">\n");
    for (const Layer& layer : panel.layers) Write(layer, next_id, svg);
    svg += "</g>\n";
  }
  svg += "</svg>\n";
  return svg;
}

}  // namespace undercroft::picture
