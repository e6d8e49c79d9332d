// What a rule means, as docs/recipes.md words it, read from its YAML and a finished dungeon. It
// shares no code with core/rules, so that the two can disagree.
#pragma once

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/model/dungeon.h"
#include "tests/core/keys/settings.h"

namespace undercroft {

class RuleOracle {
 public:
  static constexpr double kNoWay = std::numeric_limits<double>::infinity();

  explicit RuleOracle(Dungeon dungeon) : dungeon_(std::move(dungeon)) {
    const size_t ids = dungeon_.rooms.size() + 1;
    step_.assign(ids, -1);
    links_.assign(ids, std::vector<int>(ids, -1));
    for (size_t i = 0; i < dungeon_.critical_path.size(); ++i) {
      step_[dungeon_.critical_path[i]] = static_cast<int>(i);
    }
    for (const Room& room : dungeon_.rooms) {
      for (const auto& [other, links] :
           LinksFrom(room.id, dungeon_, [](const Link&) { return true; })) {
        links_[room.id][other] = links;
      }
    }
  }

  const Dungeon& dungeon() const { return dungeon_; }

  static std::string MeasureOf(const YAML::Node& rule) {
    for (const auto& entry : rule) {
      const std::string& key = entry.first.Scalar();
      if (key != "rooms" && key != "description") return key;
    }
    return "";
  }

  // One for each room or group that the rule covers.
  std::vector<double> Values(const YAML::Node& rule) const {
    const std::string name = MeasureOf(rule);
    const YAML::Node measure = rule[name];
    const Rooms rooms = Select(rule["rooms"]);
    const auto off_path = [&](const Room* room) { return step_[room->id] < 0; };
    if (name == "branch_ratio") {
      if (rooms.empty()) return {};
      return {100.0 * static_cast<double>(std::ranges::count_if(rooms, off_path)) /
              static_cast<double>(rooms.size())};
    }
    const auto per =
        measure["per"].as<std::string>(name == "count" || name == "reversals" ? "dungeon" : "room");
    std::map<int, double> groups;
    for (int group = 1; group <= GroupCount(per); ++group) groups[group] = 0;
    const Rooms targets = name == "distance" ? Select(measure["to"]) : Rooms();
    for (const Room* room : rooms)
      groups[GroupOf(per, *room)] += Value(name, measure, *room, targets);
    std::vector<double> values;
    values.reserve(groups.size());
    for (const auto& [group, value] : groups) values.push_back(value);
    return values;
  }

  bool Holds(const YAML::Node& rule) const {
    const YAML::Node measure = rule[MeasureOf(rule)];
    return std::ranges::all_of(Values(rule), [&](double value) {
      return value >= measure["min"].as<double>(0) && value <= measure["max"].as<double>(kNoWay);
    });
  }

 private:
  using Rooms = std::vector<const Room*>;
  using Words = std::set<std::string>;

  static Words WordsOf(const YAML::Node& node) {
    if (!node) return {};
    if (node.IsScalar()) return {node.Scalar()};
    const auto words = node.as<std::vector<std::string>>();
    return {words.begin(), words.end()};
  }

  static bool Is(const Room& room, const Words& words) {
    return words.contains(room.role) ||
           std::ranges::any_of(room.tags, [&](const auto& tag) { return words.contains(tag); });
  }

  static double DegreesTurned(Point from, Point at, Point to) {
    const double turn =
        std::abs(std::atan2(to.y - at.y, to.x - at.x) - std::atan2(at.y - from.y, at.x - from.x)) *
        180 / std::numbers::pi;
    constexpr double kRounding = 1e-9;  // So that an exact 45 or 90 is not over it.
    return std::min(turn, 360 - turn) - kRounding;
  }

  static int MostBendsAlong(const Link& link, int window) {
    std::vector<Point> line(link.path.begin(), link.path.end());
    line.erase(std::unique(line.begin(), line.end()), line.end());
    std::vector<int> bends;
    int along = 0;
    for (size_t i = 1; i + 1 < line.size(); ++i) {
      along += std::max(std::abs(line[i].x - line[i - 1].x), std::abs(line[i].y - line[i - 1].y));
      if (DegreesTurned(line[i - 1], line[i], line[i + 1]) > 45) bends.push_back(along);
    }
    int most = 0;
    for (const int first : bends) {
      const auto within = [&](int bend) { return bend >= first && bend <= first + window; };
      most = std::max(most, static_cast<int>(std::ranges::count_if(bends, within)));
    }
    return most;
  }

  int Progress(const Room& room) const {
    const auto& path = dungeon_.critical_path;
    const int nearest =
        *std::ranges::min_element(path, {}, [&](int id) { return links_[room.id][id]; });
    return 100 * step_[nearest] / static_cast<int>(path.size() - 1);
  }

  // `sign` is 1 for `before`, -1 for `after` and 0 for `near`.
  void KeepClose(const YAML::Node& part, int sign, Rooms& rooms) const {
    if (!part) return;
    const Words words = WordsOf(part["is"]);
    const int steps = part["steps"].as<int>();
    std::erase_if(rooms, [&](const Room* room) {
      return std::ranges::none_of(dungeon_.rooms, [&](const Room& other) {
        if (sign != 0 && (step_[room->id] < 0 || step_[other.id] < 0)) return false;
        const int apart =
            sign == 0 ? links_[room->id][other.id] : sign * (step_[other.id] - step_[room->id]);
        return apart >= 1 && apart <= steps && Is(other, words);
      });
    });
  }

  Rooms Select(const YAML::Node& given) const {
    const YAML::Node selector = given ? given : YAML::Node(YAML::NodeType::Map);
    const Words is = WordsOf(selector["is"]);
    const Words is_not = WordsOf(selector["not"]);
    const auto place = selector["place"].as<std::string>("");
    std::pair progress(0, 100);
    if (const YAML::Node range = selector["progress"]) {
      progress = range.IsScalar() ? std::pair(range.as<int>(), range.as<int>())
                                  : std::pair(range["min"].as<int>(0), range["max"].as<int>(100));
    }
    Rooms rooms;
    for (const Room& room : dungeon_.rooms) {
      if ((!is.empty() && !Is(room, is)) || Is(room, is_not)) continue;
      if (place == (step_[room.id] < 0 ? "path" : "branch")) continue;
      const int percent = Progress(room);
      if (percent >= progress.first && percent <= progress.second) rooms.push_back(&room);
    }
    KeepClose(selector["before"], 1, rooms);
    KeepClose(selector["after"], -1, rooms);
    KeepClose(selector["near"], 0, rooms);
    return rooms;
  }

  // Those that are read even when they have no selected room.
  int GroupCount(const std::string& per) const {
    if (per == "cluster") return std::max(1, static_cast<int>(dungeon_.clusters.size()));
    return per == "quadrant" ? 4 : per == "dungeon" ? 1 : 0;
  }

  int GroupOf(const std::string& per, const Room& room) const {
    if (per == "cluster") return std::max(1, room.cluster);
    if (per != "quadrant") return per == "dungeon" ? 1 : room.id;
    return 1 + (room.center.x < dungeon_.width / 2.0 ? 0 : 1) +
           (room.center.y < dungeon_.height / 2.0 ? 0 : 2);
  }

  double Value(const std::string& name, const YAML::Node& measure, const Room& room,
               const Rooms& targets) const {
    if (name == "count") return 1;
    if (name == "tension") return room.tension;
    if (name == "content") return Entities(WordsOf(measure["is"]), room);
    if (name == "reversals") return Reverses(room) ? 1 : 0;
    if (name == "exits" || name == "turns") return OfLinks(name, measure, room);
    if (name != "distance") return OfNearby(name, measure["radius"].as<int>(), room);
    double nearest = kNoWay;
    for (const Room* target : targets) {
      if (target != &room) nearest = std::min<double>(nearest, links_[room.id][target->id]);
    }
    return nearest;
  }

  int Entities(const Words& words, const Room& room) const {
    return static_cast<int>(std::ranges::count_if(dungeon_.entities, [&](const Entity& entity) {
      return entity.room == room.id &&
             (words.contains(entity.name) || words.contains(std::string(NameOf(entity.category))));
    }));
  }

  bool Reverses(const Room& room) const {
    const auto& path = dungeon_.critical_path;
    const int step = step_[room.id];
    if (step <= 0 || room.id == path.back()) return false;
    return DegreesTurned(dungeon_.rooms[path[step - 1] - 1].center, room.center,
                         dungeon_.rooms[path[step + 1] - 1].center) > 90;
  }

  int OfLinks(const std::string& name, const YAML::Node& measure, const Room& room) const {
    const Words is = WordsOf(measure["is"]);
    int value = 0;
    for (const Link& link : dungeon_.links) {
      if (!Touches(link, room.id)) continue;
      if (name == "turns") {
        value = std::max(value, MostBendsAlong(link, measure["window"].as<int>()));
      } else if (is.empty() || is.contains(std::string(NameOf(link.kind))) ||
                 (link.secret && is.contains("secret")) ||
                 (!link.keys.empty() && is.contains("locked"))) {
        ++value;
      }
    }
    return value;
  }

  int OfNearby(const std::string& name, int radius, const Room& room) const {
    int value = 0;
    for (const Room& other : dungeon_.rooms) {
      const int dx = other.center.x - room.center.x;
      const int dy = other.center.y - room.center.y;
      if (&other == &room || dx * dx + dy * dy > radius * radius) continue;
      value = name == "crowding" ? value + 1 : std::max(value, links_[room.id][other.id]);
    }
    return value;
  }

  Dungeon dungeon_;
  // Each is by room id.
  std::vector<int> step_;  // Negative off the path.
  std::vector<std::vector<int>> links_;
};

}  // namespace undercroft
