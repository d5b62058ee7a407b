#pragma once

#include "core/expr/syntax.h"

#include <functional>

namespace statewick::inline charts {

/// A place where code names something that the chart defines.
struct Mention {
    enum class Kind { Declaration, State, Event, Param, EnumValue };

    Kind kind;
    std::string name;
    Span span;
    /// For a param that is given, as in `raise hit(damage: 1)`, its event. Empty for `event.damage`.
    /// For an enum's value, the enum.
    std::string event = {};
    /// For an event that is named in quotes, as in `event.name == 'hit'`. The span includes them.
    bool isText = false;
};

/// What `elapsed(x)` takes: a state, unless a declaration hides the built-in.
enum class ElapsedTakes : bool { State, Value };

/// Lists the mentions in the order of the text, even in code that does not parse.
std::vector<Mention> findMentions(std::string_view code, CodeKind kind,
                                  ElapsedTakes elapsed = ElapsedTakes::State);

/// Gives each mention the name that `rename` returns for it, in quotes if need be. All else keeps its bytes.
std::string renameMentions(std::string_view code, CodeKind kind,
                           const std::function<std::string(const Mention&)>& rename,
                           ElapsedTakes elapsed = ElapsedTakes::State);

} // namespace statewick::inline charts
