#pragma once

#include "core/base/json.h"
#include "core/base/result.h"

#include <deque>

namespace statewick::importing {

/// A heading of a Godot scene, such as `[node name="A"]`, with the properties below it.
///
/// A value that is made by a name, as `ExtResource("1")` is, is an object with that one key, which holds the
/// list of its arguments.
struct SceneSection {
    std::string tag;
    std::size_t offset = 0;
    Json heading = {};
    Json properties = {};
};

Result<std::deque<SceneSection>> parseScene(std::string_view text);

/// The first argument of `NodePath("A")` and the like; or the value itself.
const Json& unwrapped(const Json& value);

} // namespace statewick::importing
