#pragma once

#include "core/base/spelling.h"

#include <cstdint>

// The enums that a chart, its definition and a running machine have in common.
namespace statewick {

enum class Type : std::uint8_t { Bool, Int, Float, String, Agent };
enum class StateKind : std::uint8_t { Ordinary, Parallel, Final, History, DeepHistory, Choice };
enum class Outcome : std::uint8_t { Success, Failure };
enum class Pacing : std::uint8_t { Immediate, Stepped };
enum class Status : std::uint8_t { NotStarted, Running, Success, Failure };
enum class RuleKind : std::uint8_t { Always, Never, Possible, AlwaysPossible, Handled };
/// When the game may write a variable.
enum class InputKind : std::uint8_t { None, Start, Always };

constexpr auto spellingOf(Type /*any*/) {
    return std::array{"bool", "int", "float", "string", "agent"};
}

constexpr auto spellingOf(StateKind /*any*/) {
    return std::array{"ordinary", "parallel", "final", "history", "deep-history", "choice"};
}

constexpr auto spellingOf(Outcome /*any*/) {
    return std::array{"success", "failure"};
}

constexpr auto spellingOf(Pacing /*any*/) {
    return std::array{"immediate", "stepped"};
}

constexpr auto spellingOf(Status /*any*/) {
    return std::array{"not started", "running", "success", "failure"};
}

constexpr auto spellingOf(RuleKind /*any*/) {
    return std::array{"always", "never", "possible", "alwaysPossible", "handled"};
}

constexpr bool isHistory(StateKind kind) {
    return kind == StateKind::History || kind == StateKind::DeepHistory;
}

constexpr bool isNumeric(Type type) {
    return type == Type::Int || type == Type::Float;
}

/// Whether a value of this type is stored as an integer, which Value::asInt() reads.
constexpr bool isIntOrBool(Type type) {
    return type == Type::Int || type == Type::Bool;
}

/// Whether a value of this type is stored as text, which Value::text() reads.
constexpr bool isStringOrAgent(Type type) {
    return type == Type::String || type == Type::Agent;
}

inline constexpr std::string_view tickEventName = "@tick";
inline constexpr std::string_view ownDoneEventName = "@done";
inline constexpr std::string_view failedEventName = "@failed";
inline constexpr std::string_view doneEventPrefix = "done.state.";

} // namespace statewick
