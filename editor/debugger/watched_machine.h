#pragma once

#include "core/scenario/input.h"

#include <QString>

#include <map>

namespace statewick {

/// A machine in a running game, as the debugger's controls act on it. What comes of that arrives later, as
/// more of the run.
class WatchedMachine {
public:
    virtual ~WatchedMachine() = default;

    virtual QString title() const = 0;
    /// Returns false for what only the game can do, such as letting time pass.
    virtual bool perform(const Input& input) = 0;
    /// Whether the game has a pause hook.
    virtual bool canPause() const = 0;
    virtual bool isPaused() const = 0;
    virtual void setPaused(bool isPaused) = 0;
    /// By query.
    virtual const std::map<std::string, Value>& overrides() const = 0;
    /// With no answer, the game's own holds again.
    virtual void setOverride(const std::string& query, const std::optional<Value>& answer) = 0;
};

} // namespace statewick
