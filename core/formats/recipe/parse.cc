#include "core/formats/recipe/parse.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/recipe/text.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

// Builds the tree from yaml-cpp's events. The only way to stop that parser is to throw, so a
// refusal is thrown as its status.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(absl::string_view text, Origin file, TreeSize& size)
      : text_(text), at_(std::move(file)), size_(size) {}

  const Origin& last_seen() const { return at_; }
  Node Take() { return root_ ? *std::move(root_) : Node{.kind = Kind::kBlank, .origin = at_}; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    See(mark);
    if (root_) Stop("a second document starts here; a recipe is one document");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const absl::string_view word = NullWordAt(mark);
    if (!word.empty()) See(mark);
    Close({.kind = word.empty() ? Kind::kBlank : Kind::kNull, .origin = at_}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    See(mark, tag);
    if (!IsUtf8(value)) Stop("an escape here does not give UTF-8 text; type the character itself");
    const bool block = absl::StartsWith(From(mark), "|");
    Close({.kind = Kind::kScalar, .origin = at_, .text = value, .block = block}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    See(mark);
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) Stop("this alias stands inside the value that it names");
    Close(Copy(found->second), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Begin(Kind::kList, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Begin(Kind::kMap, mark, tag, anchor);
  }
  void OnSequenceEnd() override { End(); }
  void OnMapEnd() override { End(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;  // In a map, while its value is being read.
  };

  [[noreturn]] void Stop(std::string message) const {
    std::string path;
    for (const Open& open : open_) {
      if (open.key) path = KeyPath(path, open.key->text);
    }
    throw Refuse(at_, path, std::move(message));
  }

  void See(const YAML::Mark& mark, const std::string& tag = "") {
    at_.line = mark.line + 1;
    if (tag.size() > 1 && tag != "tag:yaml.org,2002:str") {
      Stop(absl::StrCat("the tag ", Quoted(tag),
                        " means nothing here; quote text that starts with !"));
    }
  }

  absl::string_view From(const YAML::Mark& mark) const {
    return text_.substr(std::min<size_t>(mark.pos, text_.size()));
  }

  // yaml-cpp reports a missing value as null too, marked with whatever comes next.
  absl::string_view NullWordAt(const YAML::Mark& mark) const {
    const absl::string_view rest = From(mark);
    const absl::string_view word = rest.substr(0, rest.find_first_of(" \t\n,]}"));
    return word == "~" || absl::EqualsIgnoreCase(word, "null") ? word : "";
  }

  void Spend(const Node& node, size_t depth) {
    size_.bytes += node.key.size() + node.text.size();
    if (++size_.values > kMaxRecipeValues || size_.bytes > size_t{4} * kMaxRecipeBytes) {
      Stop(absl::StrCat("with its aliases written out, the recipe is past the limit of ",
                        kMaxRecipeValues, " values or ", 4 * kMaxRecipeBytes / 1024, " KiB"));
    }
    if (depth > kMaxRecipeDepth) {
      Stop(absl::StrCat("nested deeper than the limit of ", kMaxRecipeDepth));
    }
  }

  void SpendAll(const Node& node, size_t depth) {
    Spend(node, depth);
    for (const Node& child : node.children) SpendAll(child, depth + 1);
  }

  Node Copy(const Node& node) {
    SpendAll(node, open_.size());
    return node;
  }

  void Begin(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    See(mark, tag);
    open_.push_back({{.kind = kind, .origin = at_}, anchor});
    Spend(open_.back().node, open_.size());
  }

  void End() {
    Open open = std::move(open_.back());
    open_.pop_back();
    TakeMergeKey(open.node);
    Close(std::move(open.node), open.anchor);
  }

  // `<<: *other` supplies the keys that the map does not have itself.
  void TakeMergeKey(Node& map) {
    Node* key = map.Find("<<");
    if (key == nullptr) return;
    const Node sources = std::move(*key);
    map.children.erase(map.children.begin() + (key - map.children.data()));
    for (const Node& source : sources.Items()) {
      if (source.kind != Kind::kMap) Stop("<< takes a map, or a list of maps");
      for (const Node& entry : source.children) {
        if (map.Find(entry.key) == nullptr) AddEntry(map, entry);
      }
    }
  }

  void AddEntry(Node& map, Node entry) const {
    if (map.children.size() == kMaxMapKeys) {
      Stop(absl::StrCat("a map has more keys than the limit of ", kMaxMapKeys));
    }
    map.children.push_back(std::move(entry));
  }

  void Close(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchored_.insert_or_assign(anchor, Copy(node));
    if (open_.empty()) {
      if (node.kind != Kind::kBlank) root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Kind::kMap && !parent.key) {
      TakeKey(parent, std::move(node));
      return;
    }
    node.key = parent.key ? parent.key->text : "";
    if (node.kind < Kind::kList) Spend(node, open_.size());
    if (!parent.key) {
      parent.node.children.push_back(std::move(node));
      return;
    }
    node.origin = parent.key->origin;
    parent.key.reset();
    AddEntry(parent.node, std::move(node));
  }

  void TakeKey(Open& map, Node key) {
    if (key.kind != Kind::kScalar || key.text.empty()) {
      Stop(absl::StrCat("a key must be a name, not ", Describe(key), "; put null or ~ in quotes"));
    }
    if (key.text.size() > kMaxNameBytes) {
      Stop(absl::StrCat(Describe(key), " is longer than the limit of ", kMaxNameBytes, " bytes"));
    }
    map.key = std::move(key);
    if (const Node* first = map.node.Find(map.key->text)) {
      Stop(absl::StrCat("repeated key ", Quoted(first->key), "; it is first on line ",
                        first->origin.line));
    }
  }

  absl::string_view text_;
  Origin at_;
  TreeSize& size_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchored_;
  std::optional<Node> root_;
};

// JSON writes a character past U+FFFF as two escapes, which YAML does not allow; YAML's own escape
// for it is put in their place.
std::string JoinSurrogates(absl::string_view json) {
  const auto unit_at = [&](size_t at, uint32_t first, uint32_t& unit) {
    return at + 6 <= json.size() && json.substr(at, 2) == "\\u" &&
           absl::SimpleHexAtoi(json.substr(at + 2, 4), &unit) && (unit -= first) < 0x400;
  };
  std::string yaml;
  for (size_t at = 0; at < json.size();) {
    uint32_t high = 0;
    uint32_t low = 0;
    if (unit_at(at, 0xd800, high) && unit_at(at + 6, 0xdc00, low)) {
      absl::StrAppendFormat(&yaml, "\\U%08x", 0x10000 + (high << 10U) + low);
      at += 12;
    } else {
      const absl::string_view kept = json.substr(at, json[at] == '\\' ? 2 : 1);
      absl::StrAppend(&yaml, kept);
      at += kept.size();
    }
  }
  return yaml;
}

// yaml-cpp's error in a designer's words. It notices what was left open only at the end of the
// text.
absl::Status SyntaxError(const YAML::Exception& error, absl::string_view text, Origin at) {
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR || error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
    size_t line = std::max(at.line, 1) - 1;
    const auto is_open = [&](char quote) {
      return std::ranges::count(lines[line], quote) % 2 != 0;
    };
    while (line < lines.size() && !is_open('"') && !is_open('\'')) ++line;
    if (line < lines.size()) at.line = static_cast<int>(line) + 1;
    return Refuse(at, "", "a quote is opened and never closed");
  }
  at.line = std::clamp(error.mark.line + 1, 1, static_cast<int>(lines.size()));
  const absl::string_view line = lines[at.line - 1];
  if (absl::StrContains(line.substr(0, line.find_first_not_of(" \t")), '\t')) {
    return Refuse(at, "", "this line is indented with a tab; YAML needs spaces");
  }
  std::string cause = IsUtf8(error.msg) ? Shown(error.msg) : "an unexpected character";
  if (error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW)
    cause = "a } or a comma is missing, here or above";
  if (error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW)
    cause = "a ] or a comma is missing, here or above";
  if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::MAP_VALUE) {
    cause = "check the indentation, and quote any text that has a colon or a bracket";
  }
  if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "+")) {
    cause = "if a drawing's first row begins with blanks, write `map: |2`";
  }
  if (absl::StrContains(text, "\u00a0"))
    cause += "; the text has no-break spaces, which are not spaces to YAML";
  return Refuse(at, "",
                absl::StrCat("not valid YAML: ", cause, ". The line is ",
                             Quoted(absl::StripAsciiWhitespace(line))));
}

}  // namespace

absl::StatusOr<Node> ParseValue(absl::string_view bytes, const Origin& file, TreeSize& size) {
  UC_ASSIGN_OR_RETURN(std::string text, DecodeText(bytes, file));
  if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{")) text = JoinSurrogates(text);
  // yaml-cpp reports an unclosed quote only if the text ends in mid-line: a comment sees to that.
  const absl::string_view body = absl::StripTrailingAsciiWhitespace(text);
  std::istringstream stream(absl::StrCat(body, "\n#"));
  TreeBuilder builder(body, file, size);
  try {
    YAML::Parser parser(stream);
    // Some malformed texts make it give empty documents for ever.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 1) return Refuse(builder.last_seen(), "", "not valid YAML");
    }
  } catch (const YAML::Exception& error) {
    return SyntaxError(error, body, builder.last_seen());
  } catch (const absl::Status& refusal) {
    return refusal;
  }
  return builder.Take();
}

absl::StatusOr<Node> ParseMap(absl::string_view bytes, const Origin& file) {
  TreeSize size;
  return ParseMap(bytes, file, size);
}

absl::StatusOr<Node> ParseMap(absl::string_view bytes, const Origin& file, TreeSize& size) {
  UC_ASSIGN_OR_RETURN(Node root, ParseValue(bytes, file, size));
  if (root.kind == Kind::kMap) return root;
  return Refuse(root.origin, "",
                absl::StrCat("expected keys such as `extends: crypt`, not ", Describe(root)));
}

}  // namespace undercroft
