// A chart as a flat list of elements and their keys, which is what a diff compares and a merge picks from.
#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"
#include "core/chart/place.h"

namespace statewick::inline comparing {

/// What changes as one. That is mostly one key of the file, but `after` and `every` are one cell, and each
/// value of a `with` or a variant is a cell of its own.
struct Cell {
    std::string name;
    Json::Object keys;

    bool operator==(const Cell&) const = default;
};

/// One element of one version of a chart. An event's param and an enum's value count as elements.
struct Record {
    Place place;
    /// The key of the list that holds it, such as "states". It is empty for the chart itself.
    std::string list;
    /// The position of the record that has this list.
    int parent = -1;
    /// What it is known by among its kind: an id, or else a name or its content.
    std::string identity;
    std::vector<Cell> cells;

    /// Null if it has none of that name.
    const Cell* cell(std::string_view name) const;
    /// The value of a cell that is one key with a text.
    const std::string& text(std::string_view name) const;
    bool is(Element::Kind kind) const { return place.element.kind == kind; }
};

/// The list of sticky notes, which the file keeps in its layout.
inline constexpr std::string_view noteList = "notes";

/// The chart comes first, and each parent before its children.
std::vector<Record> recordsOf(const Chart& chart);

/// The reverse. A list has the order of its records, and parents may come anywhere. Of the layout, the result
/// has only the texts of notes.
Result<Chart> chartOfRecords(const std::vector<Record>& records);

} // namespace statewick::inline comparing
