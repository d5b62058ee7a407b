#pragma once

#include "core/base/json.h"
#include "core/base/result.h"

#include <deque>
#include <unordered_map>

namespace statewick::importing {

/// One object of a Unity asset. Its scalars are all text, and a map may repeat a key.
struct UnityObject {
    /// Such as `AnimatorState`.
    std::string type;
    Json fields;
    std::size_t offset = 0;
};

/// The objects of an asset that Unity has saved as text, where each is a document of YAML.
class UnityObjects {
public:
    static Result<UnityObjects> read(std::string_view text);

    const std::deque<UnityObject>& all() const { return m_objects; }
    /// What `{fileID: 7}` refers to; null if that is nothing, or is in another file.
    const UnityObject* find(const Json& reference) const;

private:
    std::deque<UnityObject> m_objects;
    std::unordered_map<std::string, std::size_t> m_places;
};

} // namespace statewick::importing
