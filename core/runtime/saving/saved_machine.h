#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/value.h"

#include <map>
#include <vector>

namespace statewick {

inline constexpr int saveFormatVersion = 2;
/// The first key of a save, which holds its format version.
inline constexpr std::string_view saveFormatKey = "statewickSave";

/// A machine at rest, in terms that outlast edits to its chart: ids and names, and no index.
/// Wherever a state is named, an empty id is the root.
struct SavedMachine {
    /// A variable or a param. Here and below, an event, a param or an enum's value has an id only once it was
    /// renamed.
    struct Field {
        std::string id;
        std::string name;
        Value value;
        std::string valueId = {};
    };

    /// A cooldown or a paused timer. With no time left, it is a `once` that was taken, or a timer that is
    /// spent.
    struct Countdown {
        std::string transition;
        std::optional<std::int64_t> millisecondsLeft;
    };

    /// The `elapsed` of a state; and if its time stands still, its timers.
    struct StateTime {
        std::string state;
        std::int64_t elapsed = 0;
        std::vector<Countdown> timers = {};
    };

    /// What a state's history remembers, or one record of its push-down stack.
    struct Memory {
        std::string owner;
        std::vector<std::string> states;
        std::vector<StateTime> paused = {};
    };

    /// An event on its way; or, with `transition`, a timer of `source`; or, with `task`, the outcome of that
    /// state's task.
    struct Waiting {
        std::string event = {};
        std::vector<Field> params = {};
        std::string transition = {};
        std::string source = {};
        Value sender = Value::nobody();
        std::string label = {};
        std::optional<Value> recipient = {};
        std::int64_t millisecondsLeft = 0;
        std::string eventId = {};
        std::string task = {};
        bool hasFailed = false;
    };

    int formatVersion = saveFormatVersion;
    std::string chartId;
    std::string chartName;
    Status status = Status::NotStarted;
    std::int64_t time = 0;
    /// The fraction of a millisecond that advancing by seconds has left over.
    double carry = 0;
    std::uint32_t random = 1;
    /// Parents come before their children.
    std::vector<std::string> active;
    std::vector<Memory> history;
    /// The oldest record comes first.
    std::vector<Memory> stacks;
    std::vector<Field> variables;
    std::vector<Waiting> queue;
    std::vector<Waiting> timers;
    /// Timers of active states that have already fired. They tell a restore which timers are new.
    std::vector<Waiting> spentTimers;
    std::vector<Countdown> cooldowns;
    std::vector<StateTime> clocks;
    /// Active states whose tasks are not running, so that a restore does not start them again.
    std::vector<std::string> finishedTasks;
    /// The path of each state by its id, so that a message can name one that is gone.
    std::map<std::string, std::string> paths;
};

/// Writes one line of JSON. The same machine always gives the same bytes.
std::string writeSave(const SavedMachine& saved);
Result<SavedMachine> readSave(std::string_view bytes);

} // namespace statewick
