#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/escape.h"
#include "core/formats/export/font.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

// Lengths are written as whole hundredths of a panel's unit.
constexpr float kPrecision = 100;

int Fixed(float length) { return static_cast<int>(std::lround(length * kPrecision)); }
Point Fixed(Vec at) { return {Fixed(at.x), Fixed(at.y)}; }

void AppendPathData(const Paths& paths, Vec place, WorkMeter& meter, std::string& svg) {
  for (const Path& path : paths) {
    if (!meter.Spend()) return;
    Point pen = Fixed(place + path.front());
    absl::StrAppend(&svg, "M", pen.x, " ", pen.y, path.size() == 1 ? "h.1" : "l");
    for (size_t i = 1; i < path.size() && meter.Spend(); ++i) {
      const Point step = Fixed(place + path[i]) - pen;
      absl::StrAppend(&svg, i > 1 ? " " : "", step.x, " ", step.y);
      pen = pen + step;
    }
  }
}

// One element for each shape, wherever it is drawn: viewers are slow with thousands of elements.
void Write(const Mark& mark, WorkMeter& meter, std::string& svg) {
  for (const Shape& shape : mark.symbol) {
    if (shape.paths.empty() || mark.places.empty()) continue;
    if (shape.width == 0) {
      absl::StrAppendFormat(&svg, R"(<path fill="#%06x" d=")", shape.color);
    } else {
      absl::StrAppendFormat(&svg, R"(<path stroke="#%06x" stroke-width="%d" d=")", shape.color,
                            Fixed(shape.width));
    }
    for (const Vec place : mark.places) AppendPathData(shape.paths, place, meter, svg);
    svg += "\"/>\n";
  }
}

void Write(const Layer& layer, const std::string& id, WorkMeter& meter, std::string& svg) {
  if (!layer.clip.empty()) {
    absl::StrAppend(&svg, "<clipPath id=\"", id, "\"><path d=\"");
    AppendPathData(layer.clip, {}, meter, svg);
    absl::StrAppend(&svg, "\"/></clipPath><g clip-path=\"url(#", id, ")\">\n");
  }
  for (const Mark& mark : layer.marks) Write(mark, meter, svg);
  if (!layer.clip.empty()) svg += "</g>\n";
  for (const Label& label : layer.labels) {
    if (!meter.Spend(std::ssize(label.text))) return;
    absl::StrAppendFormat(
        &svg, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\"%s>%s</text>\n",
        Fixed(label.at.x), Fixed(label.at.y), Fixed(label.height / kCapitalHeight), label.color,
        label.centered ? " text-anchor=\"middle\"" : "", EscapeMarkup(label.text));
  }
}

}  // namespace

std::string WriteSvg(const Drawing& drawing, WorkMeter& meter, absl::string_view id_prefix) {
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" )"
      R"(width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" fill="none" stroke-linecap="round" )"
      R"(stroke-linejoin="round" font-family="DejaVu Sans,Verdana,sans-serif" )"
      R"(xml:space="preserve"><title>%3$s</title><rect width="%1$d" height="%2$d" fill="#%4$06x"/>)",
      drawing.width, drawing.height, EscapeMarkup(drawing.title), drawing.background);
  int next_id = 0;
  for (const Panel& panel : drawing.panels) {
    absl::StrAppend(&svg, "<g transform=\"translate(", panel.origin.x, " ", panel.origin.y,
                    ") scale(", panel.scale / kPrecision, ")\">\n");
    for (const Layer& layer : panel.layers)
      Write(layer, absl::StrCat(id_prefix, next_id++), meter, svg);
    svg += "</g>\n";
  }
  svg += "</svg>\n";
  return svg;
}

}  // namespace undercroft::picture
