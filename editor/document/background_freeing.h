#pragma once

#include <functional>
#include <memory>

namespace statewick {

/// Runs `free` on a background thread, or at once if the program is ending.
void freeInBackground(std::function<void()> free);

/// Shares a value that can have a million parts, which would freeze the window if the UI thread freed them.
template <class Value>
std::shared_ptr<const Value> shareLarge(Value value) {
    return {new Value(std::move(value)),
            [](const Value* held) { freeInBackground([held] { delete held; }); }};
}

} // namespace statewick
