#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/value.h"

#include <map>
#include <vector>

namespace statewick {

inline constexpr int saveFormatVersion = 1;
/// The first key of a save, which holds its format version.
inline constexpr std::string_view saveFormatKey = "statewickSave";

/// A machine at rest, in terms that outlast edits to its chart: ids and names, and no index.
/// Wherever a state is named, an empty id is the root.
struct SavedMachine {
    /// A variable, or a param, which has no id.
    struct Field {
        std::string id;
        std::string name;
        Value value;
    };

    /// What a state's history remembers, or one record of its push-down stack.
    struct Memory {
        std::string owner;
        std::vector<std::string> states;
    };

    /// An event on its way; or, with `transition`, the `after` timer of `source`.
    struct Waiting {
        std::string event = {};
        std::vector<Field> params = {};
        std::string transition = {};
        std::string source = {};
        Value sender = Value::nobody();
        std::string label = {};
        std::optional<Value> recipient = {};
        std::int64_t millisecondsLeft = 0;
    };

    std::string chartId;
    std::string chartName;
    Status status = Status::NotStarted;
    std::int64_t time = 0;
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
    /// The path of each state by its id, so that a message can name one that is gone.
    std::map<std::string, std::string> paths;
};

/// Writes one line of JSON. The same machine always gives the same bytes.
std::string writeSave(const SavedMachine& saved);
Result<SavedMachine> readSave(std::string_view bytes);

} // namespace statewick
