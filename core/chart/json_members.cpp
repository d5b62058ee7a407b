#include "core/chart/json_members.h"

#include <algorithm>

namespace statewick::inline charts {

const Json& memberOrNull(const Json& object, std::string_view key) {
    static const Json none;
    const Json* found = object.find(key);
    return found ? *found : none;
}

Json withMemberInOrder(const Json& object, std::string_view key, std::optional<Json> value,
                       std::span<const std::string_view> order) {
    Json::Object members = object.members();
    const auto found = std::ranges::find(members, key, &Json::Member::key);
    if (found != members.end() && value) {
        found->value = std::move(*value);
    } else if (found != members.end()) {
        members.erase(found);
    } else if (value) {
        const std::span later(std::ranges::find(order, key), order.end());
        const auto place = std::ranges::find_first_of(members, later, {}, &Json::Member::key);
        members.insert(place, {std::string(key), std::move(*value)});
    }
    return members;
}

} // namespace statewick::inline charts
