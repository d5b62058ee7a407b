#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/place.h"
#include "core/expr/typing.h"

namespace statewick::inline analysis {

/// What a text that is typed stands for.
enum class CodeRole : std::uint8_t {
    Label,   ///< `event [guard] / action`
    Trigger, ///< events, or `after` or `every` and a delay
    Events,  ///< separated by commas
    Event,   ///< one, as it is declared
    Delay,
    Condition,
    Weight,
    Block,
    Every,
    Cooldown,
    Task,
    With, ///< one copy's value for a constant of an included chart
};

/// The role of the text under a key of the file. It also knows "label" and "trigger".
CodeRole roleOfKey(std::string_view key);

/// What the code must be in a role from Delay onward. CodeSite::expectationOf() also knows a With's type.
Expectation expectationFor(CodeRole role);

constexpr bool isDuration(CodeRole role) {
    return role == CodeRole::Delay || role == CodeRole::Every || role == CodeRole::Cooldown;
}

/// A part of a text: one Event, or code.
struct CodePiece {
    CodeRole role;
    Span span;
    /// The name, if it is an Event and not blank.
    std::string event = {};
};

/// Splits a text into its events and its code, in order. An event's span leaves out the blanks around it.
std::vector<CodePiece> piecesOf(std::string_view text, CodeRole role);

/// Where a text is typed, and what it may name there.
struct CodeSite {
    const Chart& chart;
    /// From compileNames(), or from a whole check.
    const Definition& names;
    CodeRole role;
    /// What the transition listens to, if it is in one.
    std::vector<std::string> events = {};
    /// In the role With, the constant among `names` that is given a value, if there is one.
    const Definition::Constant* setting = nullptr;

    static CodeSite at(const ChartIndex& index, const Definition& names, const Place& place);

    Expectation expectationOf(const CodePiece& piece) const;
    bool wantsList() const { return setting && setting->isList; }

    /// The events whose params `event.x` reads: those in the text, if it is a label.
    std::vector<std::string> eventsFor(std::string_view text) const;
};

} // namespace statewick::inline analysis
