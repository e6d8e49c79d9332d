#include "core/model/digest_encoder.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace undercroft {
namespace {

using namespace std::string_literals;

std::string Encoded(auto encode) {
  DigestEncoder<false> measure;
  encode(measure);
  std::string bytes(measure.size(), '?');
  DigestEncoder<true> write(bytes.data());
  encode(write);
  EXPECT_EQ(write.size(), measure.size());
  return bytes;
}

// A section of bare integers, which says nothing itself of where it ends.
std::string Section(const std::string& tag, const std::vector<int>& values) {
  return Encoded([&](auto& out) {
    out.AddSection(tag, [&](auto& section) {
      for (const int value : values) section.Add(value);
    });
  });
}

TEST(Sections, AddNoByteWhereNothingIsSet) { EXPECT_EQ(Section("floor", {}), ""); }

TEST(Sections, HaveTheDocumentedBytes) {
  EXPECT_EQ(Section("floor", {3, -1}),
            "\0\0\0\0\0\0\0\0"
            "\5\0\0\0floor"
            "\10\0\0\0"
            "\3\0\0\0\377\377\377\377"s);
}

// Among the pieces are bodies that spell another section, and entities that spell a section's
// start.
TEST(Sections, AreNeverTakenForEachOtherOrForEntities) {
  constexpr int kAbcd = 'a' | 'b' << 8 | 'c' << 16 | 'd' << 24;
  std::vector<std::string> pieces;
  for (const char* tag : {"", "key", "quest", "abcd"}) {
    for (const std::vector<int>& body :
         std::vector<std::vector<int>>{{0}, {1}, {0, 0}, {0, 0, 0}, {1, 0, 0, 4, kAbcd, 4, 1}}) {
      pieces.push_back(Section(tag, body));
    }
  }
  for (const Category category : {Category::kKey, Category::kQuest}) {
    for (const int id : {-1, 0, 1}) {
      for (const std::string& name : {""s, "\0\0\0\0"s}) {
        pieces.push_back(Encoded([&](auto& out) { out.Add(id, category, name, 0, Point{}); }));
      }
    }
  }
  // Where no piece begins another, any run of them can be read in only one way.
  for (size_t first = 0; first < pieces.size(); ++first) {
    for (size_t second = 0; second < pieces.size(); ++second) {
      EXPECT_EQ(pieces[first].starts_with(pieces[second]), first == second)
          << first << " " << second;
    }
  }
}

}  // namespace
}  // namespace undercroft
