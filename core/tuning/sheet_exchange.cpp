#include "core/tuning/sheet_exchange.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/tuning_edits.h"
#include "core/expr/suggest.h"
#include "core/tuning/sheet_text.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace statewick::inline tuning {
namespace {

constexpr int leftOutOfTable = -1;

std::string nameInCell(const std::string& cell) {
    return unshielded(std::string(trimmed(cell)));
}

/// Works out where each pasted cell goes, and then reads its value.
class SheetPaste {
public:
    SheetPaste(const TuningTable& table, const PasteRequest& request, SheetCells cells)
        : m_table(table), m_request(request), m_cells(std::move(cells)), m_pasted{table.chart()} {
        m_hasRowNames = !request.hasNoNames && startsWithRowNames();
        m_hasTitles = !request.hasNoNames && startsWithTitles();
    }

    Result<PastedCells> run() {
        if (!m_hasRowNames && m_request.selection.rows.empty()) {
            return Error{phrase("no row here names a constant or a variable; start each with its name, or "
                                "select the cell to paste at")};
        }
        if (m_cells.size() == 1 && m_cells.front().size() == 1) {
            const std::vector<std::string> row(m_request.selection.columnCount, m_cells.front().front());
            m_cells.assign(m_request.selection.rows.size(), row);
        }
        for (const auto step :
             {m_hasRowNames ? &SheetPaste::matchRows : &SheetPaste::countRows,
              m_hasTitles ? &SheetPaste::matchColumns : &SheetPaste::countColumns, &SheetPaste::readValues}) {
            if (std::optional<Error> refusal = (this->*step)()) {
                return std::move(*refusal);
            }
        }
        m_pasted.chart = m_table.withChanges(std::move(m_pasted.chart), m_changes);
        return std::move(m_pasted);
    }

private:
    std::optional<int> rowOf(const std::string& cell) const { return m_table.rowNamed(nameInCell(cell)); }

    std::optional<int> columnOf(const std::string& cell) const {
        const std::optional<int> exact = m_table.columnTitled(unshielded(cell));
        return exact ? exact : m_table.columnTitled(nameInCell(cell));
    }

    bool hasKnownTitle(std::size_t from) const {
        return std::ranges::any_of(std::span(m_cells.front()).subspan(from),
                                   [this](const std::string& cell) { return columnOf(cell).has_value(); });
    }

    bool hasCorner() const {
        const std::string corner = nameInCell(m_cells.front().front());
        return corner.empty() || lowerCaseAscii(corner) == "name" || corner == phrase("Name");
    }

    bool startsWithRowNames() const {
        std::size_t known = 0;
        std::size_t filled = 0;
        for (const std::vector<std::string>& row : m_cells) {
            known += rowOf(row.front()) ? 1 : 0;
            filled += trimmed(row.front()).empty() ? 0 : 1;
        }
        const bool isHeaded = m_cells.size() > 1 && hasCorner() && hasKnownTitle(1);
        // One text may happen to be a name, so it takes more than that.
        return m_cells.front().size() > 1 && (isHeaded || (known > 0 && known * 3 >= filled));
    }

    bool suitsRow(const std::string& cell, const ValueRules& rules) const {
        const Result<std::string> text = typedTextOfCell(cell, rules, m_request.decimalMark);
        return text && rules.read(*text);
    }

    bool startsWithTitles() const {
        const std::vector<std::string>& first = m_cells.front();
        if (m_cells.size() < 2) {
            return false;
        }
        if (m_hasRowNames) {
            const auto isNumber = [this](const std::string& cell) { return suitsRow(cell, {Type::Float}); };
            // A constant may be called `name` too.
            return rowOf(first.front())
                       ? first.front() == phrase("Name") && hasKnownTitle(1)
                       : hasCorner() || hasKnownTitle(1) || std::ranges::none_of(first, isNumber);
        }
        const auto suitsFirstRow = [this](const std::string& cell) {
            return trimmed(cell).empty() ||
                   suitsRow(cell, m_table.rows()[m_request.selection.rows.front()].rules);
        };
        const auto isTitle = [this](const std::string& cell) { return columnOf(cell).has_value(); };
        return !m_request.selection.rows.empty() && hasKnownTitle(0) &&
               (std::ranges::all_of(first, isTitle) || !std::ranges::all_of(first, suitsFirstRow));
    }

    std::span<const std::vector<std::string>> body() const {
        return std::span(m_cells).subspan(m_hasTitles ? 1 : 0);
    }
    std::span<const std::string> valuesOf(const std::vector<std::string>& row) const {
        return std::span(row).subspan(m_hasRowNames ? 1 : 0);
    }

    std::optional<Error> matchRows() {
        std::unordered_set<int> seen;
        for (const std::vector<std::string>& cells : body()) {
            const std::optional<int> row = rowOf(cells.front());
            if (row && !seen.insert(*row).second) {
                return Error{phrase("two rows are called {}; remove one", quote(nameInCell(cells.front())))};
            }
            if (!row && !trimmed(cells.front()).empty()) {
                m_pasted.leftOut.push_back(nameInCell(cells.front()));
            }
            m_rows.push_back(row.value_or(leftOutOfTable));
        }
        return std::nullopt;
    }

    std::optional<Error> countRows() {
        m_rows.assign(std::ranges::find(m_request.shownRows, m_request.selection.rows.front()),
                      m_request.shownRows.end());
        if (m_rows.size() < body().size()) {
            return Error{phrase("this has {} rows, and there is room for {}; paste it higher up, or start "
                                "each row with its name",
                                body().size(), m_rows.size())};
        }
        m_rows.resize(body().size());
        return std::nullopt;
    }

    std::optional<Error> matchColumns() {
        std::unordered_set<std::string> seen;
        for (const std::string& cell : valuesOf(m_cells.front())) {
            std::optional<int> column = trimmed(cell).empty() ? leftOutOfTable : columnOf(cell);
            const std::string title = column && *column >= 0 ? m_table.titleOf(*column) : nameInCell(cell);
            if (!title.empty() && !seen.insert(title).second) {
                return Error{phrase("two columns are called {}; rename one", quote(title))};
            }
            if (title.empty() && hasValuesIn(m_columns.size())) {
                return Error{phrase("column {} has values but no title; give it the name of a variant",
                                    &cell - m_cells.front().data() + 1)};
            }
            if (!column) {
                Result<Chart> added = withVariantAdded(m_pasted.chart, title);
                if (!added) {
                    return added.error();
                }
                m_pasted.chart = std::move(*added);
                m_pasted.newVariants.push_back(title);
                column = static_cast<int>(m_pasted.chart.variants->size());
            }
            m_columns.push_back(*column);
        }
        return std::nullopt;
    }

    bool hasValuesIn(std::size_t column) const {
        for (std::size_t line = 0; line < m_rows.size(); ++line) {
            if (m_rows[line] != leftOutOfTable && !trimmed(valuesOf(body()[line])[column]).empty()) {
                return true;
            }
        }
        return false;
    }

    std::optional<Error> countColumns() {
        const int width = static_cast<int>(valuesOf(m_cells.front()).size());
        const bool areWholeRows = m_hasRowNames && width == m_table.columnCount();
        const int first = areWholeRows ? 0 : m_request.selection.firstColumn;
        if (first + width > m_table.columnCount()) {
            return Error{phrase("this has {} columns, and there is room for {}; paste it further left, or "
                                "give the columns titles to make new variants",
                                width, m_table.columnCount() - first)};
        }
        m_columns.resize(width);
        std::iota(m_columns.begin(), m_columns.end(), first);
        return std::nullopt;
    }

    std::optional<Error> readValues() {
        for (std::size_t line = 0; line < m_rows.size(); ++line) {
            for (std::size_t place = 0; place < m_columns.size(); ++place) {
                const TuningCell cell{m_rows[line], m_columns[place]};
                const bool isLeftOut = cell.row == leftOutOfTable || cell.column == leftOutOfTable;
                if (const std::optional<Error> refusal =
                        isLeftOut ? std::nullopt : readValue(cell, valuesOf(body()[line])[place])) {
                    const std::string title = cell.column == 0
                                                  ? m_table.titleOf(0)
                                                  : (*m_pasted.chart.variants)[cell.column - 1].name;
                    return Error{phrase("for {} in {}, {}", quote(m_table.rows()[cell.row].name),
                                        quote(title), refusal->message)};
                }
            }
        }
        return std::nullopt;
    }

    std::optional<Error> readValue(TuningCell cell, const std::string& pasted) {
        const TuningRow& row = m_table.rows()[cell.row];
        const Json& old = m_table.valueAt(cell);
        if (trimmed(pasted).empty()) {
            m_changes.push_back({cell, std::nullopt});
            return std::nullopt;
        }
        // What comes back as it went stays as it is, even if it is wrong.
        if (pasted == withUnixLineEnds(sheetCellOf(old, m_request.decimalMark))) {
            m_changes.push_back({cell, old});
            return std::nullopt;
        }
        const Result<std::string> text = typedTextOfCell(pasted, row.rules, m_request.decimalMark);
        Result<Json> value = text ? row.rules.read(*text) : text.error();
        if (std::optional<Error> refusal = m_table.refuseEditing(cell);
            refusal && !(value && row.rules.areSame(*value, old))) {
            return refusal;
        }
        if (!value) {
            return value.error();
        }
        m_changes.push_back({cell, std::move(*value)});
        return std::nullopt;
    }

    static std::string withUnixLineEnds(const std::string& text) {
        const Result<std::string> normal =
            text.find('\r') == std::string::npos ? Error() : normalizeUtf8(text);
        return normal ? *normal : text;
    }

    const TuningTable& m_table;
    const PasteRequest& m_request;
    SheetCells m_cells;
    PastedCells m_pasted;
    bool m_hasRowNames = false;
    bool m_hasTitles = false;
    /// Where each pasted row and column of values goes.
    std::vector<int> m_rows;
    std::vector<int> m_columns;
    std::vector<CellChange> m_changes;
};

} // namespace

std::vector<TuningCell> TuningBlock::cells() const {
    std::vector<TuningCell> all;
    for (const int row : rows) {
        for (int column = firstColumn; column < firstColumn + columnCount; ++column) {
            all.push_back({row, column});
        }
    }
    return all;
}

std::string copiedCells(const TuningTable& table, const TuningBlock& block, SheetNames names,
                        char decimalMark) {
    const int end = block.firstColumn + block.columnCount;
    SheetCells cells;
    if (names == SheetNames::With) {
        cells.push_back({phrase("Name")});
        for (int column = block.firstColumn; column < end; ++column) {
            cells.back().push_back(shielded(table.titleOf(column)));
        }
    }
    for (const int row : block.rows) {
        std::vector<std::string>& line = cells.emplace_back();
        if (names == SheetNames::With) {
            line.push_back(shielded(table.rows()[row].name));
        }
        for (int column = block.firstColumn; column < end; ++column) {
            const bool hasValue = table.rows()[row].kind || table.overrideAt({row, column});
            line.push_back(hasValue ? sheetCellOf(table.valueAt({row, column}), decimalMark) : std::string());
        }
    }
    return writeSheet(cells);
}

Result<PastedCells> pasteCells(const TuningTable& table, const PasteRequest& request) {
    Result<SheetCells> cells = readSheet(request.text);
    if (!cells) {
        return cells.error();
    }
    if (cells->empty()) {
        return Error{phrase("there is nothing to paste; copy cells here or in a spreadsheet first")};
    }
    return SheetPaste(table, request, std::move(*cells)).run();
}

} // namespace statewick::inline tuning
