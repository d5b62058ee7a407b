#include "core/chart/placements.h"

#include "core/chart/declaration_json.h"

#include <algorithm>
#include <cmath>

namespace statewick::inline charts {
namespace {

struct CoordinateKey {
    const char* key;
    std::optional<int> Placement::*field;
};

constexpr CoordinateKey coordinateKeys[] = {{"x", &Placement::x},         {"y", &Placement::y},
                                            {"w", &Placement::width},     {"h", &Placement::height},
                                            {"along", &Placement::along}, {"across", &Placement::across}};

/// Sums of coordinates over 64 levels must still fit an int.
constexpr double farthestCoordinate = 16'000'000;

std::optional<int> coordinateOf(const Json* value) {
    const std::optional<double> number = value ? value->toDouble() : std::nullopt;
    if (!number || std::abs(*number) > farthestCoordinate) {
        return std::nullopt;
    }
    return static_cast<int>(std::lround(*number));
}

std::optional<Bend> bendOf(const Json& object) {
    constexpr std::size_t keyCount = 3;
    if (!object.isObject() || object.members().size() != keyCount) {
        return std::nullopt;
    }
    const Json* target = object.find("to");
    const Json* state = target ? target : object.find("from");
    const std::optional<int> along = coordinateOf(object.find("along"));
    const std::optional<int> across = coordinateOf(object.find("across"));
    if (!state || !state->isString() || !along || !across) {
        return std::nullopt;
    }
    return Bend{state->text(), target != nullptr, *along, *across};
}

bool takeBends(Placement& placement, const Json& list) {
    std::vector<Bend> bends;
    for (const Json& item : list.items()) {
        const std::optional<Bend> bend = bendOf(item);
        if (!bend) {
            return false;
        }
        bends.push_back(*bend);
    }
    placement.bends = std::move(bends);
    return !placement.bends.empty();
}

/// False if the key is unknown, or its value is not one that this version would write.
bool takeKey(Placement& placement, const std::string& key, const Json& value) {
    if (const auto* known = std::ranges::find(coordinateKeys, key, &CoordinateKey::key);
        known != std::end(coordinateKeys)) {
        placement.*known->field = coordinateOf(&value);
        return (placement.*known->field).has_value();
    }
    if (key == "bends" && value.isArray()) {
        return takeBends(placement, value);
    }
    if (key == "collapsed" && value == Json(true)) {
        placement.isCollapsed = true;
    } else if (key == "hideCode" && value == Json(true)) {
        placement.hidesCode = true;
    } else if (key == "colour" && value.isString()) {
        placement.colour = value.text();
    } else if (key == "note" && value.isString()) {
        placement.noteText = value.text();
    } else if (key == "in" && value.isString()) {
        placement.noteParent = value.text();
    } else {
        return false;
    }
    return true;
}

Json toJson(const std::vector<Bend>& bends) {
    Json::Array list;
    for (const Bend& bend : bends) {
        Json& object = list.emplace_back(Json::Object());
        object.add(bend.isArrow ? "to" : "from", bend.state);
        object.add("along", bend.along);
        object.add("across", bend.across);
    }
    return list;
}

} // namespace

Placement placementFromJson(const Json& object) {
    Placement placement;
    for (const Json::Member& member : object.members()) {
        if (!takeKey(placement, member.key, member.value)) {
            placement.unknown.push_back(member);
        }
    }
    return placement;
}

Json toJson(const Placement& placement) {
    Json object = Json::Object();
    for (const auto& [key, field] : coordinateKeys) {
        if (placement.*field) {
            object.add(key, *(placement.*field));
        }
    }
    if (!placement.bends.empty()) {
        object.add("bends", toJson(placement.bends));
    }
    if (placement.isCollapsed) {
        object.add("collapsed", true);
    }
    if (placement.hidesCode) {
        object.add("hideCode", true);
    }
    addText(object, "colour", placement.colour);
    addText(object, "in", placement.noteParent);
    if (placement.noteText) {
        object.add("note", *placement.noteText);
    }
    const Json known = object;
    for (const Json::Member& member : placement.unknown) {
        if (!known.find(member.key)) {
            object.add(member.key, member.value);
        }
    }
    return object;
}

const Placement* Placements::find(const Id& id) const {
    const Bucket& bucket = *(*m_buckets)[bucketOf(id)];
    const auto found = bucket.find(id);
    return found == bucket.end() ? nullptr : &found->second;
}

void Placements::set(const Id& id, Placement placement) {
    m_buckets.edit()[bucketOf(id)].edit()[id] = std::move(placement);
}

void Placements::erase(const Id& id) {
    if (find(id)) {
        m_buckets.edit()[bucketOf(id)].edit().erase(id);
    }
}

bool Placements::empty() const {
    return std::ranges::all_of(*m_buckets, [](const Shared<Bucket>& bucket) { return bucket->empty(); });
}

std::vector<Id> Placements::ids() const {
    std::vector<Id> all = differences(Placements());
    std::ranges::sort(all);
    return all;
}

std::vector<Id> Placements::noteIds() const {
    std::vector<Id> notes;
    for (const Shared<Bucket>& bucket : *m_buckets) {
        for (const auto& [id, placement] : *bucket) {
            if (placement.noteText) {
                notes.push_back(id);
            }
        }
    }
    std::ranges::sort(notes);
    return notes;
}

std::vector<Id> Placements::differences(const Placements& other) const {
    std::vector<Id> different;
    for (std::size_t index = 0; index < bucketCount; ++index) {
        const Shared<Bucket>& mine = (*m_buckets)[index];
        const Shared<Bucket>& theirs = (*other.m_buckets)[index];
        if (mine.sharesWith(theirs)) {
            continue;
        }
        for (const auto& [id, placement] : *mine) {
            const auto match = theirs->find(id);
            if (match == theirs->end() || match->second != placement) {
                different.push_back(id);
            }
        }
        for (const auto& entry : *theirs) {
            if (!mine->contains(entry.first)) {
                different.push_back(entry.first);
            }
        }
    }
    return different;
}

} // namespace statewick::inline charts
