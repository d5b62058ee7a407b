#pragma once

#include "core/chart/other_charts.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline tuning {

/// The names of the enums that can be a type in the chart, its own first.
std::vector<std::string> enumNamesIn(const Chart& chart, OtherCharts others);
/// Empty if there is no such enum.
std::vector<std::string> enumValuesOf(const Chart& chart, OtherCharts others, const std::string& enumName);

/// What a value of one constant or variable must be.
struct ValueRules {
    Type type = Type::Int;
    bool isList = false;
    std::string enumName = {};
    std::vector<std::string> enumValues = {};
    std::optional<Value> min = {};
    std::optional<Value> max = {};

    static ValueRules of(const Declaration& declaration, const Chart& chart, OtherCharts others);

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
