// Text as people and programs write it.
#include <gmock/gmock.h>

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/text.h"
#include "tests/core/formats/recipe/loading.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string Repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Reading, EveryWayOfSavingAFileGivesTheSameRecipe) {
  const std::string clean =
      Small() + "roles:\n  hall:\n    properties:\n      poem: |\n        a\n        b\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& saved : {
           "\xef\xbb\xbf" + clean,
           absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
           absl::StrReplaceAll(clean, {{"\n", "\r"}}),
           "\n\n# A note.\n" + absl::StrReplaceAll(clean, {{":\n", ":  \n\n"}}) + "\n\n",
           "---\n" + clean + "...\n",
           clean.substr(0, clean.size() - 1),
           utf16,
           std::string(
               "{\n\t\"extends\": \"base\\/grammar\",\n\t\"path\": {\"steps\":12.0},\n\t\"roles\": "
               R"({"hall": {"properties": {"poem": "a\nb\n"}}}})"),
       }) {
    EXPECT_EQ(FingerprintOf(saved), FingerprintOf(clean)) << saved;
  }
}

TEST(Reading, OnlyWellFormedCharactersAreText) {
  for (const char* text :
       {"\u0080", "\u07ff", "\u0800", "\ud7ff", "\ue000", "\U00010000", "\U0010ffff"}) {
    EXPECT_TRUE(IsUtf8(text)) << text;
  }
  for (const char* bytes : {"\x80", "\xc0\x80", "\xc3", "\xc3)", "\xe0\x9f\xbf", "\xed\xbf\xbf",
                            "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80", "\xff"}) {
    EXPECT_FALSE(IsUtf8(bytes)) << bytes;
  }
  const Origin file = FileOrigin("wide.yaml");
  EXPECT_EQ(DecodeText("\xfe\xff\x20\xac\xd8\x3d\xdc\x80", file).value_or(""), "\u20ac\U0001F480");
  for (const char* bytes : {"\xfe\xff\x20", "\xfe\xff\xd8\x3d", "\xfe\xff\xdc\x80\xd8\x3d"}) {
    EXPECT_FALSE(DecodeText(bytes, file).ok());
  }
}

TEST(Reading, WordsAndFlagsTakeAnyLetterCase) {
  EXPECT_EQ(FingerprintOf(Small() + "corridors: {mode: Flex}\nroles: {hall: {dead_end: Yes}}"),
            FingerprintOf(Small() + "corridors: {mode: flex}\nroles: {hall: {dead_end: true}}"));
}

TEST(Reading, JsonSurrogatePairsAreOneCharacter) {
  EXPECT_EQ(Load(R"({"extends": "crypt", "name": "\ud83d\udc80 \\ud83d"})").recipe.name,
            "\U0001F480 \\ud83d");
}

TEST(Reading, AnchorsAndMergeKeysWork) {
  EXPECT_EQ(FingerprintOf(Small() + "roles:\n  a: &a {tension: 5, dead_end: true}\n"
                                    "  b: {<<: *a, tension: 6}\n"),
            FingerprintOf(Small() + "roles:\n  a: {tension: 5, dead_end: true}\n"
                                    "  b: {tension: 6, dead_end: true}\n"));
}

TEST(Reading, WhatYamlCppWouldMisreadIsRefusedAtItsLine) {
  for (const auto& [added, message] : std::vector<std::pair<std::string, std::string>>{
           {"path: {steps: 9}\n", "3: path: repeated key \"path\"; it is first on line 2"},
           {"---\nmap: {width: 90}\n", "3: a second document starts here"},
           {"description: caf\xe9\n", "3: byte 0xe9 is not UTF-8"},
           {"description: \xed\xa0\x80\n", "3: byte 0xed is not UTF-8"},
           {"description: \"\\_\"\n", "3: description: an escape here does not give UTF-8"},
           {"description: \"open\nmap: {width: 90}\n", "3: a quote is opened and never closed"},
           {"map: {}\ndescription: 'open\n\n", "4: a quote is opened and never closed"},
           {"locks: {count: 010}\n", "3: locks.count: \"010\" could be decimal or octal"},
           {"locks: {count: 2.5}\n", "3: locks.count: expected a whole number or {min, max}"},
           {"map:\n\twidth: 90\n", "4: this line is indented with a tab"},
           {"map:\n  width:\n  height: 90\n", "4: map.width: has no value"},
           {"description: !odd text\n", "3: description: the tag \"!odd\" means nothing"},
           {"\u00a0a: 1\n", "3: \u00a0a: unknown key \"\u00a0a\"; it has a no-break space"},
           {"map: {width: 90\n", "3: not valid YAML: a } or a comma is missing"},
           {std::string("name: a\0b\n", 10), "3: byte 0x00"},
       }) {
    EXPECT_THAT(Refusal(Small() + added), StartsWith("recipe_yaml:" + message));
  }
}

TEST(Reading, ATextThatIsNoMapIsRefused) {
  for (const char* text : {"\n", "# Only a note.", "crypt", "[a]", ",", "null"}) {
    EXPECT_THAT(Refusal(text), StartsWith("recipe_yaml")) << text;
  }
}

TEST(Reading, InputPastALimitIsRefusedByName) {
  std::string bomb = "a0: &a0 [x, x]\n";
  std::string keys = "tags:\n";
  std::string roles = "roles:\n";
  std::string rules = "rules:\n";
  for (int i = 0; i < 40; ++i)
    absl::StrAppend(&bomb, "a", i + 1, ": &a", i + 1, " [*a", i, ", *a", i, "]\n");
  for (int i = 0; i <= kMaxMapKeys; ++i) absl::StrAppend(&keys, "  t", i, ": {}\n");
  for (int i = 0; i < kMaxLabels; ++i) absl::StrAppend(&roles, "  r", i, ": {}\n");
  for (int i = 0; i < kMaxRules; ++i) absl::StrAppend(&rules, "  r", i, ": {exits: {max: 9}}\n");
  const std::string long_text =
      "a: &a " + std::string(100'000, 'x') + "\nb: [" + Repeated("*a, ", 99) + "]";

  EXPECT_THAT(Refusal(bomb), HasSubstr("limit of 50000 values"));
  EXPECT_THAT(Refusal(long_text), HasSubstr("or 1024 KiB"));
  EXPECT_THAT(Refusal("a: &a [*a]"), HasSubstr("alias stands inside the value that it names"));
  EXPECT_THAT(Refusal("a: " + Repeated("[", 100'000)), HasSubstr("deeper than the limit of 24"));
  EXPECT_THAT(Refusal("a:\n " + Repeated("- ", 1000)), HasSubstr("deeper than the limit of 24"));
  EXPECT_THAT(Refusal(Small() + keys), HasSubstr("limit of 1024"));
  EXPECT_THAT(Refusal(Small() + roles), HasSubstr("limit of 128"));
  EXPECT_THAT(Refusal(Small() + rules), HasSubstr("limit of 64 rules"));
  EXPECT_THAT(Refusal(Small(), {"path.steps=2500"}), HasSubstr("from 2 to 2499"));
  EXPECT_THAT(Refusal(Small(), {"path.steps=99999999999999999999"}), HasSubstr("past the limit"));
  EXPECT_THAT(Refusal(Small(), {"path.steps=2000", "branches.rooms=500"}),
              HasSubstr("limit of 2500"));
  EXPECT_THAT(Refusal(Small(), std::vector<std::string>(257, "name=a")),
              HasSubstr("256 overrides"));
}

TEST(Reading, AliasesCannotBeSpreadOverFilesOrOverridesToPassTheLimit) {
  const std::string many = "[&a [" + Repeated("x, ", 200) + "], " + Repeated("*a, ", 200) + "]";
  EXPECT_THAT(Refusal(Small(), {"name=" + many, "description=" + many}), HasSubstr("50000 values"));
  EXPECT_THAT(
      Refusal(Pack({{"a.yaml", "extends: b.yaml\nname: " + many}, {"b.yaml", "name: " + many}})),
      HasSubstr("50000 values"));
}

TEST(Reading, TheLargestTextIsReadAndOneByteMoreIsNot) {
  const std::string largest = Small() + std::string(kMaxRecipeBytes - Small().size(), '#');
  EXPECT_EQ(FingerprintOf(largest), FingerprintOf(Small()));
  EXPECT_EQ(FingerprintOf(Pack({{"a.yaml", largest}})), FingerprintOf(Small()));
  EXPECT_THAT(Refusal(largest + "#"), HasSubstr("256 KiB"));
}

TEST(Reading, AMistakeIsGivenWithItsLineKeyAndTheNearestName) {
  const auto status =
      LoadRecipe({.text = Small() + "rules:\n  few:\n    cout: {max: 1}\n"}).status();
  EXPECT_EQ(MessageOf(status),
            R"(recipe_yaml:5: rules.few.cout: unknown measure "cout"; did you mean "count"?)");
  const RecipeProblem problem = ProblemOf(status).value();
  EXPECT_EQ(problem.line, 5);
  EXPECT_EQ(problem.key, "rules.few.cout");

  for (const auto& [added, nearest] : std::vector<std::pair<std::string, std::string>>{
           {"Map: {}", "map"},
           {"map: {widht: null}", "width"},
           {"map: {layout: gird}", "grid"},
           {"roles: {hall: {tags: [save]}}", "safe"},
           {"rules: {r: {rooms: {is: valut}, count: {max: 1}}}", "vault"},
           {"rules: {r: {content: {is: [enemy, iron_ky], max: 1}}}", "iron_key"},
           {"rules: {vault_apart: null}", "vaults_apart"},
           {"branches: {production: sidetrip}", "side_trip"},
       }) {
    EXPECT_THAT(Refusal(Small() + added), AllOf(StartsWith("recipe_yaml:3: "),
                                                HasSubstr("did you mean \"" + nearest + "\"?")));
  }
}

TEST(Reading, AKeyAtTheWrongDepthIsNamedWithWhereItBelongs) {
  for (const auto& [added, start, home] : std::vector<std::array<std::string, 3>>{
           {"locks:\ncount: 2", "4: count:", "further in, under locks"},
           {"nest_chance: 2", "3: nest_chance:", "further in, under locks"},
           {"locks:\n  count: 2\n  branches:\n    loops: 1", "5: locks.branches:", "at the top"},
           {"roles:\n  study:\n  tension: 5", "5: roles.tension:", "in, under roles.study"},
           {"roles:\n  study:\n    size: 5\ntension: 5", "6: tension:", "in, under roles.study"},
           {"roles:\n  study: {}\n  rules:\n    few: {count: {max: 1}}",
            "5: roles.rules:", "at the top"},
           {"rules:\n  few:\n    rooms: {is: hall}\n  count:\n    max: 1",
            "6: rules.count:", "in, under rules.few"},
           {"rules:\n  few:\n    count:\n    max: 1", "6: rules.few.max:", "under rules.few.count"},
           {"rules:\nfew:\n  count: {max: 1}", "4: few:", "further in, under rules"},
           {"rules:\n  a:\n    count: {max: 9}\n    b:\n      count: {min: 1}",
            "6: rules.a.b:", "further out, under rules"},
           {"quests:\n  q:\n    steps:\n      - thing: bell\n    gives: rope",
            "7: quests.q.gives:", "further in, under quests.q.steps"},
       }) {
    EXPECT_THAT(Refusal(Small() + added), AllOf(StartsWith("recipe_yaml:" + start),
                                                HasSubstr(home + "; check its indentation")));
  }
  // `properties` would take any key at all.
  EXPECT_THAT(Refusal(Small() + "roles: {hall: {properties: {a: b}, tensoin: 5}}"),
              HasSubstr("did you mean \"tension\"?"));
}

TEST(Reading, OneEntryTooManyIsRefusedAtTheUsersLine) {
  // Their names sort before those that they inherit.
  for (const auto& [section, value] :
       std::vector<std::pair<std::string, std::string>>{{"rules", "{count: {min: 1}}"},
                                                        {"productions", "{one: {rooms: hall}}"},
                                                        {"roles", "{}"},
                                                        {"tags", "{}"},
                                                        {"quests", "{steps: {thing: bell}}"},
                                                        {"skills", "{thing: bell}"}}) {
    std::string text = "extends: crypt\n" + section + ":\n";
    int line = 2;
    do {
      absl::StrAppend(&text, "  A", ++line, ": ", value, "\n");
    } while (line < 200 && LoadRecipe({.text = text}).ok());
    EXPECT_THAT(Refusal(text), AllOf(StartsWith(absl::StrCat("recipe_yaml:", line, ": ", section)),
                                     HasSubstr("past the limit of")));
  }
}

TEST(Reading, AMessageHoldsNoControlCharactersAndStaysShort) {
  EXPECT_THAT(Refusal(Small() + R"("\e[2J\n": 1)"),
              AllOf(HasSubstr("\\u001b"), Not(HasSubstr("\x1b"))));
  EXPECT_LT(Refusal(Small() + "map: {layout: " + std::string(9999, 'x') + "}").size(), 300);
}

}  // namespace
}  // namespace undercroft
