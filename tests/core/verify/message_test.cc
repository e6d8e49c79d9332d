// Dungeons as messages and files, with every field changed in turn.

#include <climits>
#include <set>

#include "absl/strings/str_replace.h"
#include "core/base/limits.h"
#include "core/formats/messages/dungeon.h"
#include "core/model/digest.h"
#include "tests/core/verify/samples.h"
#include "tests/support/terrain.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::testing::HasSubstr;

v1::Dungeon MessageFor(const Dungeon& dungeon) {
  v1::Dungeon message;
  ToMessage(dungeon, message);
  return message;
}

// Calls `visit` with each scalar field and its path, through the first item of each list, which is
// added where the list is empty.
using Visit = std::function<void(Message&, const FieldDescriptor&, const std::string&)>;
void ForEachScalar(Message& message, const std::string& prefix, const Visit& visit) {
  const auto& access = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const std::string path = prefix + std::string(field->name());
    if (field->message_type() == nullptr) {
      visit(message, *field, path);
    } else if (!field->is_repeated()) {
      ForEachScalar(*access.MutableMessage(&message, field), path + ".", visit);
    } else {
      if (access.FieldSize(message, field) == 0) access.AddMessage(&message, field);
      ForEachScalar(*access.MutableRepeatedMessage(&message, field, 0), path + ".", visit);
    }
  }
}

// A sound dungeon of clusters, with something in the first item's lists of messages.
v1::Dungeon FullMessage() {
  Dungeon dungeon = Samples().back();
  const auto gated = std::find_if(dungeon.links.begin(), dungeon.links.end(),
                                  [](const Link& link) { return !link.gates.empty(); });
  std::vector<OwnerId> owners = OwnersOf(dungeon);
  const auto renumber = [&](OwnerId& id) {
    if (id == gated->id || id == dungeon.links[0].id) id = gated->id + dungeon.links[0].id - id;
  };
  std::for_each(owners.begin(), owners.end(), renumber);
  for (SolutionStep& step : dungeon.solution)
    std::for_each(step.opens.begin(), step.opens.end(), renumber);
  SetOwners(dungeon, owners);
  std::swap(gated->id, dungeon.links[0].id);
  std::iter_swap(gated, dungeon.links.begin());
  dungeon.gameplay.interactions.at(0).effects.push_back({EffectKind::kSignal, "bell"});
  dungeon.keys = {{dungeon.solution.at(0).key, KeyKind::kKept}};
  Cover(dungeon, {"granite", tile::kRock}, [](Point at) { return at.y == 0; });
  dungeon.floor = 2;
  dungeon.floors = 3;
  v1::Dungeon message = MessageFor(dungeon);
  ForEachScalar(message, "", [](auto&&...) {});
  return message;
}

void Change(Message& message, const FieldDescriptor& field) {
  const auto& access = *message.GetReflection();
  if (field.name() == "rows") {
    access.SetRepeatedString(&message, &field, 0,
                             "O" + access.GetRepeatedString(message, &field, 0).substr(1));
  } else if (field.name() == "tile") {
    access.SetString(&message, &field, "O");
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    field.is_repeated() ? access.AddString(&message, &field, "prop")
                        : access.SetString(&message, &field, "prop");
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    access.SetBool(&message, &field, !access.GetBool(message, &field));
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
    access.SetEnumValue(&message, &field, access.GetEnumValue(message, &field) == 1 ? 2 : 1);
  } else if (field.is_repeated()) {
    access.AddInt32(&message, &field, 1);
  } else {
    access.SetInt32(&message, &field, access.GetInt32(message, &field) + 1);
  }
}

// FullMessage, after `edit` has been given the field at `path`.
v1::Dungeon Edited(const std::string& path,
                   const std::function<void(Message&, const FieldDescriptor&)>& edit) {
  v1::Dungeon message = FullMessage();
  ForEachScalar(message, "",
                [&](Message& part, const FieldDescriptor& field, const std::string& each) {
                  if (each == path) edit(part, field);
                });
  return message;
}

// Calls `check` with the path of each field, and the dungeon with that field alone changed.
void ForEachChange(const std::function<void(const std::string&, const v1::Dungeon&)>& check) {
  v1::Dungeon message;
  ForEachScalar(message, "", [&](Message&, const FieldDescriptor&, const std::string& path) {
    // These two must agree with the rows.
    if (path != "width" && path != "height") check(path, Edited(path, Change));
  });
}

TEST(Messages, KeepEveryField) {
  ForEachChange([](const std::string& path, const v1::Dungeon& changed) {
    EXPECT_TRUE(ToJson(MessageFor(OrFail(UncheckedFromMessage(changed)))) == ToJson(changed))
        << path;
  });
}

TEST(Digests, CoverEveryFieldButWhatMadeTheDungeon) {
  const Digests before = ComputeDigests(OrFail(UncheckedFromMessage(FullMessage())));
  std::set<std::string> in_neither;
  std::set<std::string> not_in_layout;
  ForEachChange([&](const std::string& path, const v1::Dungeon& changed) {
    const Digests after = ComputeDigests(OrFail(UncheckedFromMessage(changed)));
    if (after.layout_digest == before.layout_digest) {
      (after.digest == before.digest ? in_neither : not_in_layout).insert(path);
    } else {
      EXPECT_NE(after.digest, before.digest) << path;
    }
  });
  EXPECT_THAT(in_neither,
              testing::UnorderedElementsAre("seed", "recipe", "overrides", "generator_version",
                                            "fingerprint", "digest", "layout_digest"));
  EXPECT_THAT(not_in_layout,
              testing::Each(testing::MatchesRegex(
                  ".*\\.(properties\\..*|description)|terrain.*|entities.group|floors?|origin.*|"
                  "rooms.(shape|prefab|quarter_turns|mirrored|encounter.*)")));
}

TEST(Digests, LeaveEnemiesOutOfTheLayout) {
  Dungeon dungeon = Samples()[0];
  std::erase_if(dungeon.entities,
                [](const Entity& each) { return each.category == Category::kEnemy; });
  EXPECT_EQ(ComputeDigests(dungeon).layout_digest, dungeon.layout_digest);
  EXPECT_NE(ComputeDigests(dungeon).digest, dungeon.digest);
}

TEST(Untrusted, ExtremeNumbersAreFaultsUnlessNothingDependsOnThem) {
  std::set<std::string> accepted;
  v1::Dungeon message;
  ForEachScalar(message, "", [&](Message&, const FieldDescriptor& field, const std::string& path) {
    if (field.cpp_type() != FieldDescriptor::CPPTYPE_INT32) return;
    for (const int value : {INT_MIN, -1, 1'000'000, INT_MAX}) {
      const v1::Dungeon changed = Edited(path, [&](Message& part, const FieldDescriptor&) {
        const auto& access = *part.GetReflection();
        field.is_repeated() ? access.AddInt32(&part, &field, value)
                            : access.SetInt32(&part, &field, value);
      });
      const absl::StatusOr<Dungeon> dungeon = UncheckedFromMessage(changed);
      if (dungeon.ok() && CheckGuarantees(*dungeon).empty()) accepted.insert(path);
    }
  });
  EXPECT_THAT(accepted,
              testing::UnorderedElementsAre("generator_version", "origin.x", "origin.y",
                                            "entities.group", "rooms.encounter.level",
                                            "rooms.encounter.budget", "rooms.encounter.spent"));
}

TEST(Untrusted, SizesPastALimitAreRefusedByName) {
  const auto refusal = [](const std::function<void(Dungeon&)>& grow) {
    Dungeon dungeon = Samples()[0];
    grow(dungeon);
    return MessageOf(CheckLimits(dungeon));
  };
  EXPECT_EQ(refusal([](Dungeon& d) { d.rooms.resize(kMaxRooms); }), "");
  EXPECT_EQ(refusal([](Dungeon& d) { d.rooms.resize(kMaxRooms + 1); }),
            "the dungeon has 2501 rooms; the limit is 2500");
  EXPECT_THAT(refusal([](Dungeon& d) { d.width = d.height = kMaxMapSide; }),
              HasSubstr("400000000 tiles"));
  EXPECT_THAT(
      refusal([](Dungeon& d) { d.entities.assign(kMaxKeys + 1, {.category = Category::kKey}); }),
      HasSubstr("257 keys"));
  EXPECT_THAT(refusal([](Dungeon& d) { d.links[0].path.resize(100'000); }),
              HasSubstr("points in one link's path"));
  EXPECT_THAT(refusal([](Dungeon& d) { d.links[0].keys.resize(100'000); }), HasSubstr("key names"));
  EXPECT_THAT(refusal([](Dungeon& d) {
                d.links[0].path.resize(2000);
                d.owner_runs = {d.links[0].id, 100'000};
              }),
              HasSubstr("200000000 pairs"));
}

TEST(Untrusted, MessagesThatNoDungeonCanHoldAreRefused) {
  const auto refusal = [](const std::function<void(v1::Dungeon&)>& spoil) {
    v1::Dungeon message = MessageFor(Samples()[0]);
    spoil(message);
    return MessageOf(FromMessage(message).status());
  };
  EXPECT_THAT(refusal([](v1::Dungeon& d) { d.mutable_rows(3)->pop_back(); }),
              HasSubstr("row 3 has"));
  EXPECT_THAT(refusal([](v1::Dungeon& d) { (*d.mutable_rows(3))[2] = '\x1b'; }),
              HasSubstr("'\\033' at (2, 3) is not a tile"));
  EXPECT_THAT(refusal([](v1::Dungeon& d) { d.mutable_links(0)->clear_kind(); }),
              HasSubstr("has no kind"));
  EXPECT_THAT(refusal([](v1::Dungeon& d) { d.mutable_entities(0)->set_category("foe"); }),
              HasSubstr("\"foe\", which is not one of enemy,"));
  EXPECT_THAT(refusal([](v1::Dungeon& d) { d.Clear(); }), HasSubstr("0 x 0"));
}

TEST(SavedDungeons, ReadTheSameHoweverTheyWereSaved) {
  v1::Dungeon message = MessageFor(Samples()[0]);
  for (const int seed_bytes : {1, int{' '}, int{'{'}}) {
    message.set_seed(std::string(seed_bytes, 's'));
    const std::string json = ToJson(message);
    const std::string binary = message.SerializeAsString();
    std::string reply = "\n";  // Field 1, then its length as a varint.
    for (size_t left = binary.size(); left > 0; left >>= 7)
      reply += static_cast<char>((left & 127) | (left > 127 ? 128 : 0));
    for (const std::string& bytes :
         {json, "\xEF\xBB\xBF\r\n" + absl::StrReplaceAll(json, {{",\"", ",\r\n\r\n  \""}}) + "\r\n",
          "{\n  \"dungeon\": " + json + "\n}\n", binary, reply + binary}) {
      EXPECT_TRUE(OrFail(ParseSavedRun(bytes)).SerializeAsString() == reply + binary)
          << bytes.substr(0, 20);
    }
  }
}

TEST(SavedRuns, ReadTheSameAsTheServiceGivesOrTakesThem) {
  v1::SavedRun run;
  std::string lines;
  std::string stream;
  for (int floor = 1; floor <= 2; ++floor) {
    v1::GenerateRunResponse reply;
    reply.set_floor(floor);
    reply.mutable_pass()->set_name("rooms");
    stream += ToJson(reply) + "\n";
    *reply.mutable_dungeon() = MessageFor(Samples()[floor]);
    reply.mutable_dungeon()->set_floor(floor);
    stream += ToJson(reply) + "\n";
    lines += ToJson(reply.dungeon()) + "\n";
    *run.add_floors() = reply.dungeon();
  }
  const std::string binary = run.SerializeAsString();
  for (const std::string& bytes : {lines, stream, ToJson(run), binary}) {
    EXPECT_TRUE(OrFail(ParseSavedRun(bytes)).SerializeAsString() == binary) << bytes.substr(0, 20);
  }
  EXPECT_THAT(MessageOf(ParseSavedRun(stream.substr(0, stream.find('\n'))).status()),
              HasSubstr("ends before its first dungeon"));
  while (run.floors_size() <= kMaxFloors) run.add_floors();
  for (const std::string& bytes : {ToJson(run), run.SerializeAsString()}) {
    EXPECT_THAT(MessageOf(ParseSavedRun(bytes).status()), HasSubstr("more floors than the limit"));
  }
}

TEST(SavedDungeons, PrintZeros) {
  EXPECT_THAT(ToJson(MessageFor(Samples()[0])),
              testing::AllOf(HasSubstr("\"order\":0"), HasSubstr("\"secret\":false"),
                             HasSubstr("\"clusters\":[]")));
}

TEST(SavedDungeons, ThatAreNotOneWholeDungeonAreRefusedWithTheCause) {
  const v1::Dungeon message = MessageFor(Samples()[0]);
  const std::string json = ToJson(message);
  const auto refusal = [](const std::string& bytes) {
    return MessageOf(ParseSavedRun(bytes).status());
  };
  EXPECT_THAT(refusal(" \r\n"), HasSubstr("it is empty"));
  EXPECT_THAT(refusal(json + "\n" + json + "\n"), HasSubstr("several dungeons"));
  EXPECT_THAT(refusal(json.substr(0, 2000)), HasSubstr("not a saved dungeon"));
  EXPECT_THAT(refusal(message.SerializeAsString().substr(0, 2000)), HasSubstr("whole binary"));
  EXPECT_THAT(refusal(absl::StrReplaceAll(json, {{"\"rooms\"", "\"roms\""}})), HasSubstr("roms"));
  EXPECT_THAT(refusal("{\"rooms\":" + std::string(100'000, '[')), HasSubstr("not a saved dungeon"));
  EXPECT_THAT(refusal("####\n#..#\n"), HasSubstr("neither JSON"));
}

}  // namespace
}  // namespace undercroft
