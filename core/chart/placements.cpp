#include "core/chart/placements.h"

#include <algorithm>
#include <cmath>

namespace statewick {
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

} // namespace

Placement placementFromJson(const Json& object) {
    Placement placement;
    for (const Json::Member& member : object.members()) {
        const auto* known = std::ranges::find(coordinateKeys, member.key, &CoordinateKey::key);
        const std::optional<double> number = member.value.toDouble();
        if (known != std::end(coordinateKeys) && number && std::abs(*number) <= farthestCoordinate) {
            placement.*known->field = static_cast<int>(std::lround(*number));
        } else {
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

} // namespace statewick
