#include "core/formats/export/font.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "core/formats/escape.h"

namespace undercroft::picture {
namespace {

// From the space to the tilde, then the box. A glyph is strokes parted by spaces, and a stroke is
// points of two digits: x from 0 to 4, and y from 0 (a capital's top) through 6 (the baseline)
// to 8.
// clang-format off
constexpr std::array<absl::string_view, 96> kGlyphs = {
    "", "2024 26", "1012 3032", "1016 3036 0242 0444", "4111021333443505 2027",
    "4006 0010110100 3545463635", "46121120313204051626354443", "2022",
    "30212537", "10212517", "2125 0244 0442", "2125 0343", "2526 2617", "0343", "26", "4006",
    "103041453616050110 3214", "112026 1646", "01103041420646", "01103041423323 334445361605",
    "36300444", "400002324345361605", "30100105163645443303", "004016",
    "103041423313020110 1304051636454433", "16364541301001021343",
    "22 26", "22 2526 2617", "410345", "0242 0444", "014305", "01103041422324 26",
    "3616050110304144242242",
    "062046 1434", "06003041423303 3344453606", "4130100105163645", "00304145360600",
    "40000646 0333", "400006 0333", "41301001051636454323", "0006 4046 0343", "1030 2026 1636",
    "4045361605", "0006 400346", "000646", "0600234046", "06004640", "103041453616050110",
    "06003041423303", "103041453616050110 2447", "06003041423303 2346",
    "413010010213334445361605", "0040 2026", "000516364540", "002640", "0016233640", "0046 4006",
    "002340 2326", "00400646",
    "30101737", "0046", "10303717", "122032", "0747", "1021",
    "12324346 441405163645", "0006 0312324345361605", "4332120305163645", "4046 4332120305163645",
    "044443321203051646", "40302126 1242", "42473818 4332120305163645", "0006 0312324346",
    "122226 1636 20", "2232372818 30", "0006 3204 1446", "1020253646", "0602 03122326 23324346",
    "0206 0312324346", "123243453616050312", "0208 0312324345361605", "4248 4332120305163645",
    "1216 14233242", "4212031434453606", "1015263646 0232", "0205163645 4246", "022642",
    "0216243642", "0246 4206", "0226 422618", "02420646",
    "30212213242637", "2027", "10212233242617", "0413 1334 3443", "0141460601"};
// clang-format on

constexpr float kRows = 6;
constexpr float kColumns = 6;  // Four for the glyph, and two between it and the next.

bool StartsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

}  // namespace

Shape Lettering(const Label& label) {
  Shape shape = {.color = label.color, .width = label.height * 0.15F};
  const Vec unit = {label.height * Label::kAdvance / kColumns, label.height / kRows};
  Vec pen = label.at + Vec{unit.x, -label.height};
  for (const char byte : label.text) {
    if (!StartsCharacter(byte)) continue;
    const size_t glyph =
        std::min<size_t>(static_cast<unsigned char>(byte - ' '), kGlyphs.size() - 1);
    for (const absl::string_view stroke : absl::StrSplit(kGlyphs[glyph], ' ', absl::SkipEmpty())) {
      Path& path = shape.paths.emplace_back();
      for (size_t i = 0; i + 1 < stroke.size(); i += 2) {
        const Vec at = CornerOf({stroke[i] - '0', stroke[i + 1] - '0'});
        path.push_back(pen + Vec{at.x * unit.x, at.y * unit.y});
      }
    }
    pen.x += kColumns * unit.x;
  }
  return shape;
}

float WidthOf(absl::string_view text, float height) {
  return static_cast<float>(std::ranges::count_if(text, StartsCharacter)) * height *
         Label::kAdvance;
}

std::string Fitted(absl::string_view text, float height, float width) {
  std::string line = Visible(text);
  if (WidthOf(line, height) <= width) return line;
  int room = static_cast<int>(width / (height * Label::kAdvance)) - 3;
  const auto cut =
      std::ranges::find_if(line, [&](char byte) { return StartsCharacter(byte) && room-- <= 0; });
  line.erase(cut, line.end());
  return line + "...";
}

}  // namespace undercroft::picture
