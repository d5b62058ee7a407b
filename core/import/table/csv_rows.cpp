#include "core/import/table/csv_rows.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

namespace statewick::importing {

std::optional<std::vector<CsvCell>> CsvRows::next() {
    if (m_at >= m_text.size()) {
        return std::nullopt;
    }
    std::vector<CsvCell> row;
    do {
        row.push_back(cell());
    } while (m_at < m_text.size() && m_text[m_at++] == m_separator);
    return m_error ? std::nullopt : std::optional(std::move(row));
}

CsvCell CsvRows::cell() {
    const std::string ends{m_separator, '\n'};
    const auto endFrom = [&](std::size_t from) {
        return std::min(m_text.find_first_of(ends, from), m_text.size());
    };
    const std::size_t begin =
        m_cells == Cells::Exact ? m_at : std::min(m_text.find_first_not_of(' ', m_at), m_text.size());
    std::string text;
    std::size_t plain = begin;
    if (m_text.substr(begin).starts_with('"')) {
        std::size_t closing = m_text.find('"', begin + 1);
        while (closing != std::string_view::npos && m_text.substr(closing).starts_with("\"\"")) {
            closing = m_text.find('"', closing + 2);
        }
        if (closing == std::string_view::npos) {
            m_error = errorAt(
                m_text, begin,
                phrase("this cell's quote is never closed; end it with \", and write \"\" inside it"));
            m_at = m_text.size();
            return {};
        }
        // Typed by hand, `"a" == name` is one cell that happens to start with a quote.
        if (trimmed(m_text.substr(closing + 1, endFrom(closing) - closing - 1)).empty()) {
            text = withReplaced(m_text.substr(begin + 1, closing - begin - 1), "\"\"", "\"");
            plain = closing + 1;
        }
    }
    m_at = endFrom(plain);
    text += m_text.substr(plain, m_at - plain);
    if (m_cells == Cells::Exact) {
        return {std::move(text), begin};
    }
    std::string_view content = trimmed(text);
    while (takeSign(content, "\u00A0") || content.ends_with("\u00A0")) {
        content = trimmed(content.substr(0, content.size() - (content.ends_with("\u00A0") ? 2 : 0)));
    }
    // What keeps a spreadsheet from taking the cell for a formula.
    const bool isShielded = content.size() > 1 && content[0] == '\'' &&
                            std::string_view("=+-@'").find(content[1]) != std::string_view::npos;
    return {std::string(content.substr(isShielded ? 1 : 0)), begin};
}

} // namespace statewick::importing
