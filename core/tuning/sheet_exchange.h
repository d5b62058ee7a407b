#pragma once

#include "core/tuning/tuning_table.h"

// Copying a tuning table's cells to a spreadsheet, and pasting them from one.
namespace statewick::inline tuning {

/// Cells of the table: any rows, and columns that follow one another.
struct TuningBlock {
    std::vector<int> rows;
    int firstColumn = 0;
    int columnCount = 1;

    std::vector<TuningCell> cells() const;
};

enum class SheetNames { Without, With };

/// An inherited value is copied like any other, so that formulas can use it.
std::string copiedCells(const TuningTable& table, const TuningBlock& block, SheetNames names,
                        char decimalMark);

struct PasteRequest {
    std::string text;
    /// Cells without names start at its corner, and a single one fills it.
    TuningBlock selection;
    /// The rows that are shown, in order.
    std::vector<int> shownRows;
    char decimalMark = '.';
    /// Set if it is known to hold only values, whatever they look like.
    bool hasNoNames = false;
};

struct PastedCells {
    Chart chart;
    std::vector<std::string> newVariants = {};
    /// The names of rows that the chart does not have.
    std::vector<std::string> leftOut = {};
};

/// Rows and columns go by their names if the text has them, and a new title makes a variant. One wrong value
/// refuses it all.
Result<PastedCells> pasteCells(const TuningTable& table, const PasteRequest& request);

} // namespace statewick::inline tuning
