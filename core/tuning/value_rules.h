#pragma once

#include "core/compile/compilation.h"

#include <span>

namespace statewick::inline tuning {

/// The files that a chart uses or includes, directly or not.
using LendingFiles = std::span<const ChartFile>;
LendingFiles lendingFilesOf(const Compilation& compilation);

/// The names of the enums that can be a type in the chart, its own first.
std::vector<std::string> enumNamesIn(const Chart& chart, LendingFiles others);
/// Empty if there is no such enum.
std::vector<std::string> enumValuesOf(const Chart& chart, LendingFiles others, const std::string& enumName);

/// What a value of one constant or variable must be.
struct ValueRules {
    Type type = Type::Int;
    bool isList = false;
    std::string enumName = {};
    std::vector<std::string> enumValues = {};
    std::optional<Value> min = {};
    std::optional<Value> max = {};

    static ValueRules of(const Declaration& declaration, const Chart& chart, LendingFiles others);

    /// What a variable starts as if it says nothing.
    Json implicitValue() const;
    /// Reads what a designer typed. A list has one item to a line.
    Result<Json> read(const std::string& text) const;
    /// Why a value does not suit, if it does not.
    std::optional<Error> refuse(const Json& value) const;
    /// Whether two values mean the same, as 2 and 2.0 do.
    bool areSame(const Json& first, const Json& second) const;

private:
    std::optional<Error> refuseItem(const Json& item) const;
};

/// What ValueRules::read() takes back.
std::string typedTextOf(const Json& value);

} // namespace statewick::inline tuning
