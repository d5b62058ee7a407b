#pragma once

#include "core/chart/chart_index.h"
#include "core/compare/records.h"
#include "core/compare/sequences.h"

#include <map>

namespace statewick::inline comparing {

/// Versions of one chart side by side, with a row for each element. Within its cells, a state or a renamed
/// declaration is named by its row, so a rename changes one cell and leaves the references alone.
class Alignment {
public:
    struct Version {
        ChartIndex index;
        /// As the chart has them, for showing to a person.
        std::vector<Record> written;
        /// The same records, with rows in place of names. Their `parent` is a row too.
        std::vector<Record> records = {};
        /// The row of each record.
        Sequence rows = {};
    };

    /// A list of the file: the row that has it, and its key.
    using List = std::pair<int, std::string>;

    /// The first is the one that the others come from.
    explicit Alignment(const std::vector<Chart>& charts);

    const Version& version(std::size_t number) const { return m_versions[number]; }
    std::size_t versionCount() const { return m_versions.size(); }
    /// Row 0 is the chart itself. The numbers do not depend on the order of the later versions.
    int rowCount() const { return static_cast<int>(m_positions.size()); }
    // Each is null if that version lacks the element.
    const Record* record(std::size_t version, int row) const;
    const Record* written(std::size_t version, int row) const;
    /// That of the first version that has it.
    const Record& anyRecord(int row) const;
    /// The rows of each list, in the order of that version.
    std::map<List, Sequence> lists(std::size_t version) const;
    /// The rows of the states that a cell names.
    Sequence statesIn(const Cell& cell) const;

    /// Makes a chart of records that were picked from the versions, with names in place of rows again. Their
    /// `parent` is a position among them, and `rows` has the row of each.
    Result<Chart> chartOf(std::vector<Record> records, const Sequence& rows) const;

private:
    void numberRows(const std::vector<std::vector<std::string>>& keys);
    void pairLeftovers(std::size_t version, std::vector<std::vector<std::string>>& keys) const;
    bool isRenamed(int row) const;
    void replaceNames(std::size_t version);
    Chart withRowsForStates(std::size_t version, const Chart& chart);
    Chart withNamesForStates(const Chart& chart) const;

    std::vector<Version> m_versions;
    /// For each row, its position in each version, or -1.
    std::vector<std::vector<int>> m_positions;
    std::unordered_map<Id, int> m_stateRows;
    /// Code that names states by rows, and how the versions had spelled it.
    std::unordered_map<std::string, std::vector<std::string>> m_spellings;
};

} // namespace statewick::inline comparing
