#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/library/view.h"
#include "core/base/limits.h"
#include "core/base/vocabulary.h"

namespace undercroft {
namespace {

using Numbers = google::protobuf::RepeatedField<int32_t>;
using google::protobuf::RepeatedPtrField;

constexpr int kGlyphSpan = 3;  // X, y and length.
constexpr int kOwnerSpan = 4;  // And an id.

Rect RectOf(const v1::Rect& rect) { return {rect.x(), rect.y(), rect.width(), rect.height()}; }

bool IsOnSomeMap(const Rect& rect) {
  return Rect{0, 0, 0, 0}.Grown(kMaxMapSide).Contains(Point{rect.x, rect.y}) &&
         Rect{1, 1, kMaxMapSide, kMaxMapSide}.Contains(Point{rect.width, rect.height}) &&
         rect.area() <= kMaxTiles;
}

// The bounds after drawing, or none if the tiles are malformed.
std::optional<Rect> BoundsWith(const v1::ViewTiles& tiles, Rect bounds) {
  if (!bounds.empty() && !IsOnSomeMap(bounds)) return std::nullopt;
  int64_t glyphs = 0;
  for (const auto& [spans, size] : {std::pair(&tiles.spans(), kGlyphSpan),
                                    {&tiles.room_spans(), kOwnerSpan},
                                    {&tiles.exit_spans(), kOwnerSpan},
                                    {&tiles.terrain_spans(), kOwnerSpan}}) {
    if (spans->size() % size != 0) return std::nullopt;
    for (auto each = spans->begin(); each != spans->end(); each += size) {
      const Rect span = {each[0], each[1], each[2], 1};
      if (!IsOnSomeMap(span)) return std::nullopt;
      bounds = bounds.empty() ? span : Hull(bounds, span);
      if (!IsOnSomeMap(bounds)) return std::nullopt;
      if (size == kGlyphSpan) glyphs += span.width;
    }
  }
  for (int i = kOwnerSpan - 1; i < tiles.terrain_spans_size(); i += kOwnerSpan) {
    const int terrain = tiles.terrain_spans(i);
    if (terrain < 1 || terrain > tiles.terrains_size()) return std::nullopt;
  }
  return glyphs == std::ssize(tiles.glyphs()) ? std::optional(bounds) : std::nullopt;
}

// A number for each tile of a view's new bounds, while spans are written into its runs.
class Layer {
 public:
  Layer(const Rect& was, const Numbers& runs, const Rect& bounds)
      : bounds_(bounds), ids_(bounds.area()) {
    int tile = 0;
    for (int run = 0; run + 1 < runs.size() && !was.empty(); run += 2) {
      const int end = tile + std::clamp(runs[run + 1], 0, was.area() - tile);
      for (; runs[run] != 0 && tile < end; ++tile) {
        Write(was.x + tile % was.width, was.y + tile / was.width, 1, runs[run]);
      }
      tile = end;
    }
  }

  std::vector<int32_t>& ids() { return ids_; }

  void Write(int x, int y, int length, int id) {
    std::fill_n(ids_.begin() + (y - bounds_.y) * bounds_.width + (x - bounds_.x), length, id);
  }

  void WriteTo(Numbers& runs) const {
    runs.Clear();
    for (auto first = ids_.begin(); first != ids_.end();) {
      const auto last = std::find_if(first, ids_.end(), [&](int32_t id) { return id != *first; });
      runs.Add(*first);
      runs.Add(static_cast<int32_t>(last - first));
      first = last;
    }
  }

 private:
  Rect bounds_;
  std::vector<int32_t> ids_;
};

// Moves runs over `was` to runs over `bounds`, and writes the spans into them.
void Redraw(const Rect& was, const Rect& bounds, const Numbers& spans, Numbers& runs) {
  Layer layer(was, runs, bounds);
  for (auto span = spans.begin(); span != spans.end(); span += kOwnerSpan) {
    layer.Write(span[0], span[1], span[2], span[3]);
  }
  layer.WriteTo(runs);
}

// The delta's terrains are listed after the view's, and then those in use are numbered afresh.
void RedrawTerrain(const Rect& was, const Rect& bounds, const v1::ViewTiles& tiles,
                   v1::PlayerView& view) {
  if (view.terrains().empty() && tiles.terrains().empty()) return;
  Layer layer(was, view.terrain_runs(), bounds);
  for (auto span = tiles.spans().begin(); span != tiles.spans().end(); span += kGlyphSpan) {
    layer.Write(span[0], span[1], span[2], 0);
  }
  const Numbers& spans = tiles.terrain_spans();
  for (auto span = spans.begin(); span != spans.end(); span += kOwnerSpan) {
    layer.Write(span[0], span[1], span[2], view.terrains_size() + span[3]);
  }
  RepeatedPtrField<v1::Terrain> listed = view.terrains();
  listed.MergeFrom(tiles.terrains());
  view.clear_terrains();
  std::map<std::string, int> by_name;
  std::vector<int> numbers(listed.size() + 1);
  for (int32_t& id : layer.ids()) {
    if (id < 0 || id > listed.size()) id = 0;
    if (id != 0 && numbers[id] == 0) {
      const auto [known, added] = by_name.emplace(listed[id - 1].name(), view.terrains_size() + 1);
      if (added) *view.add_terrains() = listed[id - 1];
      numbers[id] = known->second;
    }
    id = numbers[id];
  }
  layer.WriteTo(*view.mutable_terrain_runs());
  if (view.terrains().empty()) view.clear_terrain_runs();
}

void Draw(const v1::ViewTiles& tiles, const Rect& bounds, v1::PlayerView& view) {
  const Rect was = RectOf(view.bounds());
  std::vector<std::string> rows(bounds.height, std::string(bounds.width, tile::kUnknown));
  for (int row = 0; row < std::min(was.height, view.rows_size()) && !was.empty(); ++row) {
    view.rows(row).copy(&rows[was.y + row - bounds.y][was.x - bounds.x], was.width);
  }
  size_t next = 0;
  for (auto span = tiles.spans().begin(); span != tiles.spans().end(); span += kGlyphSpan) {
    next += tiles.glyphs().copy(&rows[span[1] - bounds.y][span[0] - bounds.x], span[2], next);
  }
  view.clear_rows();
  for (std::string& row : rows) view.add_rows(std::move(row));
  Redraw(was, bounds, tiles.room_spans(), *view.mutable_room_runs());
  Redraw(was, bounds, tiles.exit_spans(), *view.mutable_exit_runs());
  RedrawTerrain(was, bounds, tiles, view);
  v1::Rect& grown = *view.mutable_bounds();
  grown.set_x(bounds.x);
  grown.set_y(bounds.y);
  grown.set_width(bounds.width);
  grown.set_height(bounds.height);
}

// What each list of a view is sorted by.
int KeyOf(const v1::ViewRoom& room) { return room.id(); }
int KeyOf(const v1::ViewExit& exit) { return exit.id(); }
const std::string& KeyOf(const v1::ViewQuest& quest) { return quest.name(); }
std::pair<int, int> KeyOf(const v1::ViewEntity& entity) { return {entity.room(), entity.id()}; }

template <typename Item, typename Key>
int PlaceOf(const RepeatedPtrField<Item>& list, const Key& key) {
  const auto earlier = [&](const Item& item) { return KeyOf(item) < key; };
  return static_cast<int>(std::partition_point(list.begin(), list.end(), earlier) - list.begin());
}

template <typename Item>
void AddOrReplace(const RepeatedPtrField<Item>& items, RepeatedPtrField<Item>& list) {
  for (const Item& item : items) {
    const int place = PlaceOf(list, KeyOf(item));
    if (place == list.size() || KeyOf(list[place]) != KeyOf(item)) {
      list.Add();
      std::rotate(list.pointer_begin() + place, list.pointer_end() - 1, list.pointer_end());
    }
    list[place] = item;
  }
}

void ApplyToParty(const v1::ViewDelta& delta, v1::PlayerView& view) {
  RepeatedPtrField<v1::Actor>& actors = *view.mutable_actors();
  if (!delta.actors().empty()) actors = delta.actors();
  for (const v1::ViewMove& move : delta.moves()) {
    const auto moved = std::find_if(actors.begin(), actors.end(), [&](const v1::Actor& each) {
      return each.name() == move.actor();
    });
    if (moved == actors.end()) continue;
    moved->set_room(move.room());
    if (move.room() == 0) actors.erase(moved);
  }
  if (delta.has_holdings()) {
    *view.mutable_keys() = delta.holdings().keys();
    *view.mutable_spent_keys() = delta.holdings().spent_keys();
    *view.mutable_switches_on() = delta.holdings().switches_on();
    *view.mutable_items() = delta.holdings().items();
  }
  AddOrReplace(delta.quests(), *view.mutable_quests());
}

}  // namespace

absl::Status ApplyDelta(const v1::ViewDelta& delta, v1::PlayerView& view) {
  if (delta.since() != view.revision()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the delta applies to revision ", delta.since(), ", but the view is at ", view.revision()));
  }
  const bool new_floor = delta.floor() != 0;
  std::optional<Rect> bounds;
  if (delta.has_tiles()) {
    bounds = BoundsWith(delta.tiles(), new_floor ? Rect() : RectOf(view.bounds()));
    if (!bounds || bounds->empty()) {
      return absl::InvalidArgumentError(
          "the delta's spans do not match its glyphs or terrains, or fit no map");
    }
  }
  if (new_floor) {
    view.Clear();
    view.set_floor(delta.floor());
    *view.mutable_entry_point() = delta.entry_point();
  }
  if (bounds) Draw(delta.tiles(), *bounds, view);
  view.set_revision(delta.revision());
  AddOrReplace(delta.rooms(), *view.mutable_rooms());
  AddOrReplace(delta.exits(), *view.mutable_exits());
  AddOrReplace(delta.entities(), *view.mutable_entities());
  for (const v1::ViewEntityId& gone : delta.gone_entities()) {
    const std::pair key(gone.room(), gone.id());
    const int place = PlaceOf(view.entities(), key);
    if (place < view.entities_size() && KeyOf(view.entities(place)) == key) {
      view.mutable_entities()->DeleteSubrange(place, 1);
    }
  }
  ApplyToParty(delta, view);
  if (delta.has_exit_point()) {
    *view.mutable_exit_point() = delta.exit_point();
    view.set_stairs_down(delta.stairs_down());
  }
  return absl::OkStatus();
}

}  // namespace undercroft
