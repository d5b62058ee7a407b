#include "core/export/strings/string_table.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/csv_text.h"
#include "core/expr/suggest.h"
#include "core/import/table/csv_rows.h"

#include <algorithm>

namespace statewick::inline exports {

namespace {

/// Godot passes over a column whose name starts with an underscore.
constexpr std::string_view contextHeading = "_Context";
constexpr std::string_view unusedContext = "No chart says this any more.";
/// A spreadsheet may have saved it with any of these.
constexpr std::string_view tableSeparators = ",;\t";

class StringTable {
public:
    std::optional<Error> read(std::string_view text) {
        m_separator = text.empty() ? ',' : text[text.find_first_of(tableSeparators)];
        importing::CsvRows reader(text.empty() ? "Key,en" : text, m_separator,
                                  importing::CsvRows::Cells::Exact);
        std::size_t width = 0;
        while (const auto cells = reader.next()) {
            Row& row = m_rows.emplace_back(cells->size());
            std::ranges::transform(*cells, row.begin(), &importing::CsvCell::text);
            width = std::max(width, row.size());
            if (width * m_rows.size() > bounds::fileBytes / sizeof(std::string)) {
                return Error{phrase("this table is past the limit of 2,000,000 cells; split it up")};
            }
        }
        if (!reader.error()) {
            findColumns(width);
        }
        return reader.error();
    }

    void update(const std::vector<ChartString>& strings) {
        std::unordered_map<std::string, const ChartString*> missing;
        for (const ChartString& each : strings) {
            missing.emplace(shieldedFromFormulas(each.text), &each);
        }
        for (Row& row : std::span(m_rows).subspan(1)) {
            if (const auto said = missing.find(row.front()); said != missing.end()) {
                row[m_context] = contextCell(*said->second);
                missing.erase(said);
            } else if (!row[m_context].empty()) {
                row[m_context] = unusedContext;
            }
        }
        std::erase_if(m_rows, [this](const Row& row) { return isWorthless(row); });
        for (const ChartString& each : strings) {
            if (missing.contains(shieldedFromFormulas(each.text))) {
                addRow(each);
            }
        }
    }

    std::string write() const { return csvText(m_rows, m_separator); }

private:
    using Row = std::vector<std::string>;

    static std::string contextCell(const ChartString& string) {
        return shieldedFromFormulas(join(string.contexts, "; "));
    }

    void findColumns(std::size_t width) {
        m_rows.front().resize(width);
        m_context = static_cast<std::size_t>(std::ranges::find(m_rows.front(), contextHeading) -
                                             m_rows.front().begin());
        for (Row& row : m_rows) {
            row.resize(std::max(width, m_context + 1));
        }
        m_rows.front()[m_context] = contextHeading;
        // The source language may have any heading, but its column repeats the keys.
        std::ptrdiff_t mostRepeats = 0;
        m_source = m_rows.size() == 1 && m_rows.front()[1] == "en" ? 1 : 0;
        for (std::size_t column = 1; column < width; ++column) {
            const auto repeats = std::ranges::count_if(m_rows, [column](const Row& row) {
                return !row.front().empty() && row[column] == row.front();
            });
            if (repeats > mostRepeats && repeats * 2 >= std::ranges::count_if(m_rows, [this](const Row& row) {
                                                            return !row[m_context].empty();
                                                        }) - 1) {
                mostRepeats = repeats;
                m_source = column;
            }
        }
    }

    bool isWorthless(const Row& row) const {
        const auto isOurs = [&](const std::string& cell) {
            return cell.empty() || cell == row.front() || cell == unusedContext;
        };
        return (row.front().empty() || row[m_context] == unusedContext) && std::ranges::all_of(row, isOurs);
    }

    void addRow(const ChartString& string) {
        Row& row = m_rows.emplace_back(m_rows.front().size());
        row.front() = shieldedFromFormulas(string.text);
        // Godot reads a backslash in a translation as an escape, and gives the key for an empty one.
        if (string.text.find('\\') == std::string::npos) {
            row[m_source] = row.front();
        }
        row[m_context] = contextCell(string);
    }

    /// The headings come first.
    std::vector<Row> m_rows;
    char m_separator = ',';
    std::size_t m_context = 0;
    /// The column of the source language, or else that of the keys.
    std::size_t m_source = 0;
};

} // namespace

bool isStringTable(std::string_view head) {
    const std::size_t end = head.find_first_of(tableSeparators);
    std::string first = lowerCaseAscii(head.substr(0, end));
    // This also passes over quotes, a byte order mark, and the zeros of UTF-16.
    std::erase_if(first, [](char byte) { return byte != '\n' && (byte < 'a' || byte > 'z'); });
    return end != std::string_view::npos && (first == "key" || first == "keys");
}

Result<std::string> writeStringTable(const std::vector<ChartString>& strings, std::string_view earlier) {
    StringTable table;
    if (std::optional<Error> error = table.read(earlier)) {
        return *error;
    }
    table.update(strings);
    return table.write();
}

} // namespace statewick::inline exports
