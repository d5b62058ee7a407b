#include "core/export/csv_text.h"

#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline exports {

std::string shieldedFromFormulas(std::string text) {
    constexpr std::string_view formulaMarks[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    const auto opens = [start = trimmed(text)](std::string_view mark) { return start.starts_with(mark); };
    return std::ranges::any_of(formulaMarks, opens) ? '\'' + text : std::move(text);
}

std::string quotedForCsv(const std::string& text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos && trimmed(text) == text) {
        return text;
    }
    std::string quoted = "\"";
    for (const char byte : text) {
        quoted.append(byte == '"' ? 2 : 1, byte);
    }
    return quoted + '"';
}

std::string csvText(std::vector<std::vector<std::string>> rows, char separator) {
    std::string text;
    for (std::vector<std::string>& row : rows) {
        std::ranges::transform(row, row.begin(), quotedForCsv);
        text.append(join(row, {&separator, 1})).append("\r\n");
    }
    return markedForExcel(std::move(text));
}

std::string markedForExcel(std::string table) {
    const bool isAscii = std::ranges::none_of(table, [](char byte) { return (byte & 0x80) != 0; });
    return isAscii ? std::move(table) : "\xEF\xBB\xBF" + table;
}

} // namespace statewick::inline exports
