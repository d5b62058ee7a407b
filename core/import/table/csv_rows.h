#pragma once

#include "core/base/result.h"

#include <optional>
#include <string_view>
#include <vector>

namespace statewick::importing {

struct CsvCell {
    std::string text;
    std::size_t offset = 0;
};

/// Goes through rows as spreadsheets save them.
class CsvRows {
public:
    /// Tidied cells come trimmed, and without the apostrophe that shields a formula.
    enum class Cells { Tidied, Exact };

    CsvRows(std::string_view text, char separator, Cells cells = Cells::Tidied)
        : m_text(text), m_separator(separator), m_cells(cells) {}

    /// The next row. Nothing at the end, or after an error.
    std::optional<std::vector<CsvCell>> next();
    const std::optional<Error>& error() const { return m_error; }

private:
    CsvCell cell();

    std::string_view m_text;
    char m_separator;
    Cells m_cells;
    std::size_t m_at = 0;
    std::optional<Error> m_error;
};

} // namespace statewick::importing
