#pragma once

#include "core/tuning/value_rules.h"

#include <unordered_map>

namespace statewick::inline tuning {

/// A constant, or a variable's first value.
struct TuningRow {
    std::string name;
    /// Nothing for a name that variants give a value, but that is not declared.
    std::optional<DeclarationKind> kind = {};
    /// Its place among the chart's own declarations of that kind, or -1.
    int index = -1;
    /// The file that it comes from, unless it is the chart's own.
    std::string file = {};
    ValueRules rules = {};
    /// What the variants inherit.
    Json value = {};
    std::string note = {};
    /// Whether some including state gives its copy another value, which no variant overrides.
    bool isSetByCopies = false;
};

struct TuningCell {
    int row = 0;
    int column = 0;
};

/// A new value for a cell. Nothing makes a variant inherit.
struct CellChange {
    TuningCell cell;
    std::optional<Json> value;
};

/// One version of a chart, with what can be tuned down, and across the chart itself and then its variants.
class TuningTable {
public:
    TuningTable() = default;
    TuningTable(Chart chart, OtherCharts others);

    const Chart& chart() const { return m_chart; }
    const std::vector<TuningRow>& rows() const { return m_rows; }
    int columnCount() const { return 1 + static_cast<int>(m_chart.variants->size()); }
    /// No variant has the title of the chart's column.
    std::string titleOf(int column) const;
    std::optional<int> rowNamed(const std::string& name) const;
    std::optional<int> columnTitled(const std::string& title) const;

    /// A variant's own value. Null if it inherits, and in the chart's column.
    const Json* overrideAt(TuningCell cell) const;
    const Json& valueAt(TuningCell cell) const;
    /// What is wrong with a value that the cell holds itself.
    std::optional<Error> mistakeAt(TuningCell cell) const;

    /// Why nothing can be typed in the cell, if so.
    std::optional<Error> refuseEditing(TuningCell cell) const;
    /// What typing this in the cell means. Blank text makes a variant inherit, unless it is a value too.
    Result<CellChange> changeFor(TuningCell cell, const std::string& text) const;
    /// A variant that is given the chart's value inherits it. `chart` is this table's, or that with more
    /// variants at the end, which the changes may name.
    Chart withChanges(Chart chart, const std::vector<CellChange>& changes) const;

private:
    void addRows(const Chart& declaring, const std::string& file, OtherCharts others);
    void markWhatCopiesSet(const State& state);
    int positionAt(TuningCell cell) const;

    Chart m_chart;
    std::vector<TuningRow> m_rows;
    std::unordered_map<std::string, int> m_rowsByName;
    /// For each variant and row, the place in the variant's values, or -1. It ends after the last that is
    /// set.
    std::vector<std::vector<int>> m_positions;
};

} // namespace statewick::inline tuning
