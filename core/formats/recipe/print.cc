#include "core/formats/recipe/print.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/formats/escape.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/run_text.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

constexpr size_t kLineWidth = 100;

// In the escapes that JSON and YAML share. Control characters never reach a terminal as they are.
std::string InQuotes(absl::string_view text) {
  const std::string escaped =
      absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}});
  return absl::StrCat("\"", Visible(escaped), "\"");
}

// Whether every YAML reader takes it as this very text, inside brackets or not.
bool IsPlain(absl::string_view text) {
  constexpr std::array<absl::string_view, 9> kReserved = {"null", "true", "false", "yes", "no",
                                                          "on",   "off",  "y",     "n"};
  const auto is_safe = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_ .-/", c);
  };
  return !text.empty() && absl::ascii_isalpha(text[0]) && text.back() != ' ' &&
         std::ranges::all_of(text, is_safe) &&
         std::ranges::count(kReserved, absl::AsciiStrToLower(text)) == 0;
}

// Whether it survives as a `|` block, which is how a prefab is best read.
bool IsBlock(absl::string_view text) {
  const auto is_safe = [](char c) { return c == '\n' || absl::ascii_isprint(c); };
  return text.size() > 1 && text.back() == '\n' && absl::ascii_isgraph(text[0]) &&
         absl::ascii_isgraph(text[text.size() - 2]) && std::ranges::all_of(text, is_safe);
}

std::string Spelt(absl::string_view text, RecipeFormat format) {
  return format == RecipeFormat::kYaml && IsPlain(text) ? std::string(text) : InQuotes(text);
}

std::string OnOneLine(const Node& node, RecipeFormat format) {
  if (node.kind == Kind::kNull) return "null";
  if (node.kind == Kind::kBlank) return "";
  if (node.kind == Kind::kScalar) return node.literal ? node.text : Spelt(node.text, format);
  const bool is_map = node.kind == Kind::kMap;
  std::string out = is_map ? "{" : "[";
  for (const Node& child : node.children) {
    absl::StrAppend(&out, out.size() > 1 ? ", " : "", is_map ? Spelt(child.key, format) + ": " : "",
                    OnOneLine(child, format));
  }
  return out + (is_map ? "}" : "]");
}

bool Fits(const std::string& value, const std::string& out) {
  return out.size() - (out.rfind('\n') + 1) + value.size() < kLineWidth;
}

void AppendYaml(const Node& parent, const std::string& indent, std::string& out) {
  for (const Node& node : parent.children) {
    const bool is_section = indent.empty() && node.kind == Kind::kMap;
    if (is_section) out += '\n';
    absl::StrAppend(&out, indent,
                    parent.kind == Kind::kMap ? Spelt(node.key, RecipeFormat::kYaml) + ":" : "-");
    const std::string line = OnOneLine(node, RecipeFormat::kYaml);
    if (node.kind == Kind::kScalar && IsBlock(node.text)) {
      out += " |\n";
      for (const absl::string_view row : absl::StrSplit(absl::StripSuffix(node.text, "\n"), '\n')) {
        absl::StrAppend(&out, indent, "  ", row, "\n");
      }
    } else if (node.children.empty() ||
               (!is_section && Fits(line, out) && !absl::StrContains(line, "\\n"))) {
      absl::StrAppend(&out, " ", line, "\n");
    } else {
      out += '\n';
      AppendYaml(node, indent + "  ", out);
    }
  }
}

void AppendJson(const Node& node, const std::string& indent, std::string& out) {
  if (const std::string line = OnOneLine(node, RecipeFormat::kJson);
      node.children.empty() || Fits(line, out)) {
    out += line;
    return;
  }
  const bool is_map = node.kind == Kind::kMap;
  out += is_map ? "{" : "[";
  for (const Node& child : node.children) {
    absl::StrAppend(&out, &child == node.children.data() ? "\n" : ",\n", indent, "  ",
                    is_map ? InQuotes(child.key) + ": " : "");
    AppendJson(child, indent + "  ", out);
  }
  absl::StrAppend(&out, "\n", indent, is_map ? "}" : "]");
}

}  // namespace

std::string PrintOnOneLine(const Node& node) { return OnOneLine(node, RecipeFormat::kYaml); }

std::string PrintYaml(const Node& map) {
  std::string out;
  AppendYaml(map, "", out);
  return out;
}

std::string PrintJson(const Node& node) {
  std::string out;
  AppendJson(node, "", out);
  return out + '\n';
}

std::string PrintRecipe(const LoadedRecipe& loaded, RecipeFormat format) {
  Node in_order;
  for (const Field& field : RecipeTable().fields) {
    if (const Node* section = loaded.resolved->Find(field.key))
      in_order.children.push_back(*section);
  }
  if (loaded.run) in_order.children.push_back(RunSection(*loaded.run));
  return format == RecipeFormat::kJson ? PrintJson(in_order) : PrintYaml(in_order);
}

}  // namespace undercroft
